import { Component, type ComponentType, lazy, type ReactNode, Suspense } from "react";
import { Failure, Spinner } from "./states";

/** A module's component, whose code is fetched when it is first shown. */
export function onDemand<M, K extends keyof M>(load: () => Promise<M>, name: K): M[K] {
  return lazy(async () => ({ default: (await load())[name] as ComponentType })) as M[K];
}

type Props = { attempt?: string; children: ReactNode };

type State = { attempt?: string; error?: unknown };

/** Waits for such code. If it does not come, as after an upgrade of the server, only a reload helps. A new `attempt` clears the error. */
export class Awaited extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(error: unknown): State {
    return { error };
  }

  static getDerivedStateFromProps({ attempt }: Props, state: State): State | null {
    return attempt === state.attempt ? null : { attempt, error: undefined };
  }

  override render(): ReactNode {
    if (this.state.error) return <Failure error={this.state.error} retry={async () => location.reload()} />;
    return <Suspense fallback={<Spinner />}>{this.props.children}</Suspense>;
  }
}
