import { type ReactNode, useEffect } from 'react';
import { isPersistent, useStorage } from './saver';

/** Says how safe a list of saves is. */
export function StorageNote(): ReactNode {
  const { persistent, failure } = useStorage();
  useEffect(() => void isPersistent().then((granted) => useStorage.setState({ persistent: granted })), []);
  if (failure) return <p className="refusal">Nothing is being saved: this browser's {failure}.</p>;
  return (
    <p className="caption">
      {persistent
        ? 'This browser has promised not to clear them unasked.'
        : 'This browser has not promised to keep them: it may clear them when short of space, and Safari does after seven days without a visit. Export what you cannot afford to lose.'}
    </p>
  );
}
