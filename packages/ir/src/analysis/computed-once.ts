/** Makes an analysis run once for each function, or module. Both are immutable, so a result is never stale. */
export function computedOnce<Subject extends object, Result extends object>(
  compute: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, Result>();
  return (subject) => {
    let result = results.get(subject);
    if (result === undefined) {
      result = compute(subject);
      results.set(subject, result);
    }
    return result;
  };
}
