// The global `navigator`.

import { availableParallelism } from "./os.ts";

class Navigator {
  get hardwareConcurrency(): number {
    return availableParallelism();
  }
  get language(): string {
    return "en-US";
  }
  get languages(): string[] {
    return [this.language];
  }
  get userAgent(): string {
    return `Node.js/${process.versions.node.split(".")[0]}`;
  }
  get platform(): string {
    return "Linux x86_64";
  }
}

export const navigator: Navigator = new Navigator();
