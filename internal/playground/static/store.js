// State that changes outside React, and that components draw.
export function createStore(state, onChange) {
  const listeners = new Set();
  const get = () => state;
  const subscribe = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get,
    use: () => React.useSyncExternalStore(subscribe, get),
    set(change) {
      state = { ...state, ...change };
      onChange?.(state);
      listeners.forEach((listener) => listener());
    },
  };
}
