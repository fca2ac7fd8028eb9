// The `Interface` of `node:readline`. On a terminal it leaves the editing of a line to the terminal.

import { coded } from "./errors.ts";
import { EventEmitter, on } from "./events.ts";
import { StringDecoder } from "./string_decoder.ts";

export class Interface extends EventEmitter {
  input: Value;
  output: Value;
  closed = false;
  #prompt: string;
  #decoder = new StringDecoder("utf8");
  #unfinished = "";
  #endedInReturn = false;
  #answer: Callback | undefined;
  #lines: Value;

  constructor(input: Value, output?: Value) {
    super();
    const options = input.input === undefined ? { input, output } : input;
    [this.input, this.output, this.#prompt] = [options.input, options.output, options.prompt ?? "> "];
    const listeners = {
      data: (chunk: Value) => this.#receive(this.#decoder.write(chunk)),
      end: () => {
        if (this.#unfinished !== "") this.emit("line", this.#unfinished);
        this.close();
      },
      error: (error: Value) => this.emit("error", error),
    };
    for (const [event, listener] of Object.entries(listeners)) {
      this.input.on(event, listener);
      this.once("close", () => this.input.removeListener(event, listener));
    }
    this.input.resume();
  }

  #receive(chunk: string): void {
    const text = this.#endedInReturn && chunk[0] === "\n" ? chunk.slice(1) : chunk;
    const lines = text.includes("\r") ? text.split(/\r\n|\n|\r/) : text.split("\n");
    lines[0] = this.#unfinished + lines[0];
    [this.#unfinished, this.#endedInReturn] = [lines.pop()!, text.endsWith("\r")];
    for (const line of lines) {
      const answer = this.#answer;
      this.#answer = undefined;
      if (answer === undefined) this.emit("line", line);
      else answer(line);
    }
  }

  question(query: string, ...rest: Value[]): Value {
    if (this.closed) throw coded(new Error("readline was closed"), "ERR_USE_AFTER_CLOSE");
    this.#answer ??= rest.at(-1);
    this.resume().output?.write(query);
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  prompt(): void {
    this.resume().output?.write(this.#prompt);
  }

  write(text: string): void {
    this.#receive(text);
  }

  pause(): this {
    this.input.pause();
    return this;
  }

  resume(): this {
    this.input.resume();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.pause().closed = true;
    this.emit("close");
  }

  [Symbol.asyncIterator](): Value {
    return (this.#lines ??= on(this, "line", { close: ["close"], first: true }));
  }
}
