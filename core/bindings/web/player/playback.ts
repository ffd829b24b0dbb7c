// Moving through a run in both directions. The viewer's clicks are part of the run, so scrubbing plays them again.

import type { Simulation } from "../src/index.js";

/** Milliseconds of simulating in one frame, so that a long seek leaves the page alive. */
const BUDGET = 40;

export class Playback {
  /** The tick that a seek is on its way to. */
  goal: number | undefined;
  private uses: { tick: number; node: string }[] = [];
  private spare = 0;

  constructor(private readonly simulation: Simulation) {}

  get blend(): number {
    return this.spare || 1;
  }

  /** Whatever was clicked later than now is forgotten. */
  use(node: string): void {
    const { tick } = this.simulation;
    this.uses = [...this.uses.filter((use) => use.tick <= tick), { tick, node }];
  }

  seek(seconds: number): void {
    this.goal = Math.round(seconds * this.simulation.level.tickRate);
    this.spare = 0;
    if (this.goal < this.simulation.tick) this.simulation.seek(0);
  }

  /** Goes on with a seek, or else plays for that long. */
  run(seconds: number): void {
    if (this.goal !== undefined) {
      if (this.runTo(this.goal)) this.goal = undefined;
      this.simulation.takeEvents();
    } else {
      const ticks = this.spare + Math.min(seconds, 0.25) * this.simulation.level.tickRate;
      this.runTo(this.simulation.tick + Math.floor(ticks));
      this.spare = ticks % 1;
    }
  }

  private runTo(tick: number): boolean {
    const { simulation } = this;
    for (const end = performance.now() + BUDGET; simulation.tick < tick && performance.now() < end; simulation.step())
      for (const use of this.uses) if (use.tick === simulation.tick) simulation.use(use.node);
    return simulation.tick >= tick;
  }
}
