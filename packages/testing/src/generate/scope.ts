import type { AddressSpace, Type } from "@nanoshade/ir";

/** Something that generated code can read, and perhaps write. */
export interface Binding {
  /** How to write it: a name, or a path such as `results[slot]` or `(*p)`. */
  readonly text: string;
  readonly type: Type;
  /** Set for memory, and not for a value. */
  readonly space?: AddressSpace;
  readonly writable?: boolean;
  /** The variable or parameter that the memory belongs to, which the alias analysis goes by. */
  readonly root?: object;
  /** It is known before the shader runs, so the compiler evaluates what is made of it, and rejects an overflow. */
  readonly constant?: "const" | "override";
  /** All invocations see one value. */
  readonly uniform?: boolean;
  /** No other text relies on the name, so an inner declaration may take it. */
  readonly shadowable?: boolean;
  /** The built-in input that it is. */
  readonly builtin?: string;
  /** The pointer that `text` dereferences. */
  readonly pointer?: string;
}

interface Level {
  readonly outer: readonly Binding[];
  readonly declared: Binding[];
}

/** The bindings that are visible at the place being written. */
export class Scope {
  visible: Binding[] = [];
  private readonly levels: Level[] = [{ outer: [], declared: [] }];

  /** Those declared in the innermost block. */
  get declared(): readonly Binding[] {
    return this.levels[this.levels.length - 1].declared;
  }

  add(binding: Binding): Binding {
    if (binding.shadowable) this.hide(({ text }) => text === binding.text);
    this.visible.push(binding);
    this.levels[this.levels.length - 1].declared.push(binding);
    return binding;
  }

  /** Until the end of the innermost block. */
  hide(isHidden: (binding: Binding) => boolean): void {
    if (this.visible.some(isHidden)) this.visible = this.visible.filter((binding) => !isHidden(binding));
  }

  nested<Result>(write: () => Result): Result {
    this.levels.push({ outer: this.visible, declared: [] });
    this.visible = [...this.visible];
    const result = write();
    this.visible = (this.levels.pop() as Level).outer as Binding[];
    return result;
  }
}
