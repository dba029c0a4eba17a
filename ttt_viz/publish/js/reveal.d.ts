/** The part of reveal.js that the deck uses. */
export interface Reveal {
  initialize(options: object): Promise<unknown>;
  configure(options: object): void;
  on(type: string, listener: () => void): void;
  getCurrentSlide(): HTMLElement;
  getSlides(): HTMLElement[];
  getIndices(slide?: Element): { h: number; v: number; f?: number };
  slide(h: number, v: number, f?: number): void;
  next(): void;
  prev(): void;
  isOverview(): boolean;
  isPaused(): boolean;
  togglePause(isBlack?: boolean): void;
  registerKeyboardShortcut(keys: string, description: string): void;
}
