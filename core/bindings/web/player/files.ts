// The files that the page carries: sounds, models and pictures. It never asks the network for one.

import { LoadingManager } from "three";

const MOST_VOICES = 16;

export class Files {
  readonly manager = new LoadingManager();
  private readonly urls = new Map<string, string>();
  private readonly voices = new Set<HTMLAudioElement>();

  /** From each path in the level to its bytes in Base64. */
  constructor(files: Record<string, string>) {
    for (const [path, data] of Object.entries(files)) {
      const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
      this.urls.set(tidy(path), URL.createObjectURL(new Blob([bytes])));
    }
    this.manager.setURLModifier((url) =>
      /^(blob|data):/.test(url) ? url : (this.urls.get(tidy(decodeURIComponent(url))) ?? "data:,"),
    );
  }

  play(path: string, volume: number): void {
    const url = this.urls.get(tidy(path));
    if (url === undefined || this.voices.size >= MOST_VOICES) return;

    const voice = new Audio(url);
    const end = () => this.voices.delete(voice);
    voice.volume = Math.min(volume, 1);
    voice.onended = end;
    this.voices.add(voice);
    voice.play().catch(end); // a browser is silent until the first click
  }

  silence(): void {
    for (const voice of this.voices) voice.pause();
    this.voices.clear();
  }
}

function tidy(path: string): string {
  return path
    .split("/")
    .filter((step) => step !== "" && step !== ".")
    .join("/");
}
