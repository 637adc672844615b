// All that the page may call in Python. A test holds these to the classes' own signatures.

/** `BrowserHost`, of `host.py`. */
export interface Host {
  wake(): void;
  resize(width: number, height: number, pixel_ratio: number): void;
  fullscreen(fills: boolean): void;
  focus(has_focus: boolean): void;
  key_down(name: string, code: string, shifted: boolean, repeats: boolean): boolean;
  key_up(code: string): void;
  button(label: string): void;
  answer_advice(label: string): void;
  spoken_button(name: string): void;
  thumb_key(number: number): void;
  back(): void;
  use_finger(is_touched: boolean): void;
  mouse(x: number, y: number, number: number, pressed: boolean, ctrl: boolean): void;
  point(x: number, y: number): void;
  wheel(notches: number): void;
  finger_down(number: number, x: number, y: number, time: number): void;
  finger_move(number: number, ...path: number[]): void;
  finger_up(number: number, x: number, y: number, time: number): void;
  finger_cancel(number: number): void;
  pad_steer(x: number, y: number, across: number, down: number): void;
  pad_button(number: number): void;
  pad_unplugged(): void;
  paste(text: string): void;
  drop(...paths: string[]): void;
  screen_as_text(): string;
  screen_in_words(): string;
  notify(notice: string): void;
}

/** `Tab`, of `cli/tab.py`. */
export interface Tab {
  host: Host;
  has_taken_in_old_tabs: boolean;
  begin_event(): void;
  end_event(): void;
  arrive(fragment: string, is_reload: boolean): boolean;
  follow_link(fragment: string): boolean;
  prepare(): boolean;
}

/** Raises an event, and shows and stores what comes of it. One that has to wait has no answer. */
export type Send = <Answer>(raise: (host: Host) => Answer) => Answer | undefined;
