// Keeps a fault in one panel from taking the page with it.

import { Component, type ReactNode } from "react";

interface Props {
  fallback(thrown: unknown, retry: () => void): ReactNode;
  children: ReactNode;
}

interface State {
  fault?: { thrown: unknown };
}

export class Fence extends Component<Props, State> {
  override state: State = {};

  static getDerivedStateFromError(thrown: unknown): State {
    return { fault: { thrown } };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    const retry = () => this.setState({ fault: undefined });
    return fault ? this.props.fallback(fault.thrown, retry) : this.props.children;
  }
}
