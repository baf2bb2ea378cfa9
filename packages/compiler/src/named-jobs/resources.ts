import { type Interface, type Resource, type Slot, sameSlot } from "@nanoshade/interpreter";

export const slotKey = ({ group, binding, element }: Slot): string =>
  [group, binding, element].filter((part) => part !== undefined).join(".");

/** The resources of an entry point, under the keys that a job can have for them. */
export class Resources {
  /** Where variables of one kind share a slot, the first stands for them all. */
  readonly all: readonly Resource[];

  constructor({ resources }: Interface) {
    const isTwin = (a: Resource, b: Resource): boolean => a.kind === b.kind && slotKey(a) === slotKey(b);
    this.all = resources.filter((resource) => resources.find((other) => isTwin(other, resource)) === resource);
  }

  /** Its name, or its slot if that does not tell it apart. */
  keyOf(resource: Resource): string {
    const isAmbiguous = this.all.some((other) => other.name === resource.name && slotKey(other) !== slotKey(resource));
    return isAmbiguous || !resource.name ? slotKey(resource) : resource.name;
  }

  /** The key under which a job has it, if it has. */
  keyIn(given: object, resource: Resource): string {
    return Object.hasOwn(given, this.keyOf(resource)) ? this.keyOf(resource) : slotKey(resource);
  }

  /** Whether it is half of a combined image-sampler, which is written as a texture with a `sampler`. */
  isCombined(resource: Resource): boolean {
    return this.all.some((other) => other !== resource && slotKey(other) === slotKey(resource));
  }
}

export const isWritten = ({ resources }: Interface, slot: Slot): boolean =>
  resources.some((resource) => "writable" in resource && resource.writable && sameSlot(resource, slot));
