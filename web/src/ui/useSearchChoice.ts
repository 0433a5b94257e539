import { useSearchParams } from "react-router";

/** A choice that is kept in the address, so that it outlives going back. An unknown value counts as the usual one. */
export function useSearchChoice<T extends string>(name: string, options: Record<T, string>, usual: NoInfer<T>): [T, (value: T) => void] {
  const [params, setParams] = useSearchParams();
  const value = (Object.keys(options) as T[]).find((known) => known === params.get(name)) ?? usual;
  return [value, (chosen) => setParams({ [name]: chosen }, { replace: true })];
}
