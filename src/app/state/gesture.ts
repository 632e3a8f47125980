/** Names the user's latest press, key or drop. Whatever follows from one shares one history entry and one save. */
export const newId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

let latest = newId();

for (const type of ['pointerdown', 'click', 'keydown', 'input', 'drop', 'popstate'])
  addEventListener(type, () => (latest = newId()), { capture: true });

export const currentGesture = (): string => latest;
