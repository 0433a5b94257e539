import { type RefCallback, useCallback, useState } from "react";

/** Whether the element that takes the ref is on the screen, or within half a screen of it. */
export function useNear(): [RefCallback<Element>, boolean] {
  const [isNear, setNear] = useState(false);
  const ref = useCallback((element: Element) => {
    const observer = new IntersectionObserver((entries) => setNear(!!entries.at(-1)?.isIntersecting), { rootMargin: "50%" });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, isNear];
}
