// The shapes that the page's modules share. Only the type checker reads this.

type Point = [number, number];
type Status = "solved" | "impossible" | "unknown";

/** A puzzle as `pegsol.load` takes it. */
type Start = { board: string | string[]; lattice?: string | null; goal?: string | string[]; [key: string]: unknown };
type Jump = { from: string; over: string; to: string; direction: string; kind?: string };
type Move = { title: string; jumps: Jump[] };
/** One move, or the moves that clear a block. It comes from `showing/page.py`. */
type Step = { title: string; likeness: string; clears: string[]; catalyst: string[]; moves: Move[] };

/** What to draw. It comes from `showing/page.py`, or from the editor. */
type View = {
  holes: Record<string, Point>;
  names: Record<string, string>;
  labels: [string, Point][];
  size: Point;
  pegs: string[];
  goal: string[];
  keep?: string | null;
  links?: [Point, Point][];
  numbered?: boolean;
  bent?: boolean;
  task?: string;
  backdrop?: string;  // an image of that size
  frame?: number[];  // the part to show: left, top, width and height
};

/** Sends one question, as JSON or as an image. */
type Backend = (name: string, body: string | Blob, signal: AbortSignal) => Promise<{ answer?: any; refusal?: Refused }>;
/** Asks a question for one job, which may be abandoned. */
type Ask = (name: string, question: object) => Promise<any>;
/** `remedies` are keys of the words in game.js. */
type Refused = { error: string; remedies?: string[]; readings?: Choice[] };

type Choice = { label: string; start: Start; view: View };
type Reading = { notes: string[] };

/** The solver's account of a game. */
type Position = { start: Start; now: Start; reading: Reading; vacancy: string | null; view: View; legal: Jump[]; won: boolean; isSketch?: boolean };
type Options = { won: string[]; undecided: string[] } | null;
type Advice = {
  finishes: Options;
  vacancies: Options;
  additions: Options;
  removals: Options;
  lattices: string[];
  other_game: { vacancy: string; goal: string } | null;
  best: { status: Status; pegs_left: number; steps: Step[] };
};

/** A board being drawn. Its cells are named "row,column", and hold the plain form's symbols. */
type Drawing = {
  cells: Record<string, string>;
  lattice: string;
  field: [top: number, left: number, rows: number, columns: number];
  rings: string[];
  kind: string;  // what the rings mean, or a goal that needs none
  keep: string | null;
  photo?: { url: string; size: Point; homography: number[]; doubtful: string[]; doubts: string[]; doubts_at: string[][] };
  isWooden?: boolean;  // it has a named board's shape, and only its pegs can change
};

/** All of the player's work. With `follows`, the last peg must end wherever the start is empty. */
type Work = { start: Start; played: string[]; undone: string[]; reading?: Reading; drawing?: Drawing; follows?: boolean };

/** A solution that is being watched, and how many of its jumps have been played. */
type Watched = { steps: Step[]; title: string; jumps: number };

type Named = { title: string; start: Start; view: View };
/** Jumps that one peg is shown making, from the time `began`. */
type Motion = { jumps: Jump[]; began: number };

/** What a mode does with the player's gestures. One that paints gets every hole under the finger, and no picks or drops. */
type Gestures = {
  pick?: (hole: string) => void;
  drop?: (from: string, point: Point, hole?: string) => void;
  paint?: (hole: string) => void;
  lift?: () => void;
  cancel?: () => void;
};
/** Playing, watching or drawing. `show` follows a change of the work. */
type Mode = { show?: () => void; leave?: () => void; resume?: (watched: Watched) => void; gestures: Gestures };

// The modules that `tools/site` puts beside the files of the static site.
declare module "*/sizes.js" {
  const bytes: Record<string, number>;
  export default bytes;
}
declare module "*/highs.js";
declare module "*/pyodide.js";
declare module "*/pyodide.asm.js";
