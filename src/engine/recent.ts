/** Remembers the values of the keys used last, so that a restart compiles nothing twice. */
export function recent<Value>(capacity: number, make: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>();
  return (key) => {
    const value = values.get(key) ?? make(key);
    values.delete(key);
    values.set(key, value);
    if (values.size > capacity) values.delete([...values.keys()][0]);
    return value;
  };
}
