/** Keeps the members of one new structure apart. Making their names legal is left to the back end that prints them. */
export class MemberNames {
  private readonly taken = new Set<string>();

  claim(wanted: string): string {
    const { taken } = this;
    const before = taken.size;
    let name = wanted;
    while (taken.add(name).size === before) name += `_${before}`;
    return name;
  }
}
