// The report's JSON, and what page.js gives the other scripts.

interface Source { file?: string; line?: number; text?: string }
interface Located extends Source { function: number; block?: number }
interface Dependency extends Source { fixed: boolean; message: string }
interface Taken { before: number; after: number; floor: number }
interface Doubt extends Located { stake: number; likelierSide: number; likelierLine?: number; rarerLine?: number }
interface WrongGuess extends Located { excess: number; guessed: number; measured: number; hint: string }
interface Condition extends Source { name: string; missed: number; runs: number; was: string; is?: string }
interface Change { name: string; before: number; after: number }

interface FunctionReport extends Source {
  name: string;
  symbol?: string;
  expectedCost: number;
  expectedTaken?: Taken;
  measured?: number;
  address?: number;
  leftToStock?: string;
  withoutRecord?: boolean;
  dependencies?: Dependency[];
}

declare const report: {
  figures: string;
  totals: { profiled: number; measured?: number; dependenciesFixed: number; dependenciesLeft: number; expectedTaken: Taken };
  doubts: Doubt[];
  wrongGuesses: WrongGuess[];
  conditions: Condition[];
  changes: Change[];
};
declare const functions: FunctionReport[];
declare const dependencies: (Dependency & Located)[];

type Content = Node | string | number | false | null | undefined | Content[];
type Attributes = Record<string, string | number | null | undefined>;

declare function byId(id: string): HTMLElement;
declare function detailOf(index: number): object;
declare function drawingOf(index: number): { nodes: number[][] };
declare function html(tag: string, attributes?: Attributes, ...children: Content[]): HTMLElement;
declare function svg(tag: string, attributes?: Attributes, ...children: Content[]): SVGElement;
declare function faint(...text: Content[]): HTMLElement;
declare function tag(word: string): HTMLElement;
declare function heading(text: string, note?: string): HTMLElement;
declare function cells(...contents: Content[]): HTMLElement[];
declare function table<Item>(titles: string[], items: Item[], rowOf: (item: Item) => Content): HTMLElement;
declare function number(value: number): string;
declare function percent(share: number): string;
declare function count(n: number, noun: string): string;
declare function where(file?: string, line?: number): string;

interface Edge { from: number; to: number; flow: number }
interface Order { position: Map<number, number>; edges: Edge[] }

declare class Layout {
  constructor(f: FunctionReport, detail: object);
  blocks: { frequency: number; copyOf?: number }[];
  before: Order;
  after: Order;
  drawing: number;
  /** Of the longer order, in bytes. Known once a strip is drawn. */
  length: number;
  opensAt?: number;
  zoom: number;
  graphZoom: number;
  picked: number | null;
  view(): Content;
  graph(): Content;
  strip(side: Order, pixels: number, name: string): HTMLElement;
  box(id: number, frequency: number, x: number, y: number, width: number, height: number): SVGElement;
  line(edge: Edge, kind: string, path: string): SVGElement;
  revealRow(id: number): void;
}
