// What the Rust beside this folder writes into the page. Functions, blocks and nodes are known by their numbers,
// and a source line by the id of its element.

declare const data: {
  steps: { name: string; summary: string | null }[];
  histories: Record<number, FunctionHistory>;
  rows: Row[];
  layouts: Frame[][];
};

interface FunctionHistory {
  label: string;
  name: string;
  line: string;
  column: number;
  /** Nothing calls it, so it was compiled to be looked at. */
  pinned: boolean;
  versions: Version[];
  inlinings: { caller: number; label: string; line: string; column: number }[];
}

interface Version {
  step: number;
  rules: Record<string, number>;
  /** With the removed blocks and rows. A function that is gone has no blocks. */
  blocks: Block[];
  changes: Record<number, Change | undefined>;
  /** Indexes `data.layouts`, which has a frame for each block. */
  layout: number;
}

interface Block {
  id: number;
  /** They index `data.rows`. */
  rows: number[];
  exits: { to: number; way: string }[];
}

interface Row {
  node: number;
  text: string;
  inputs: number[];
  line: string;
  callee?: number;
}

type Change = { kind: "added" | "removed" } | { kind: "rewritten"; was: number } | { kind: "moved"; from: number };

interface Frame {
  rank: number;
  left: number;
  width: number;
  lanes: number[][];
}
