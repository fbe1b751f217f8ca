// Keeps a fault in the panes from taking the game and the top bar with it.
import { Component, type ReactNode } from "react";

export class ErrorBoundary extends Component<{ children: ReactNode }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError() {
    return { hasFailed: true };
  }

  override render() {
    if (!this.state.hasFailed) return this.props.children;
    return (
      <div className="pane no-room" role="alert">
        <p>The workbench has a bug. The browser’s console has the details.</p>
        <button onClick={() => this.setState({ hasFailed: false })}>Try again</button>
      </div>
    );
  }
}
