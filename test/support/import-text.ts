/** Runs the text of an ES module that imports nothing, and gives its exports as a plain object. */
export const importText = async (text: string): Promise<Record<string, unknown>> => ({
  ...(await import(`data:text/javascript;base64,${Buffer.from(text).toString("base64")}`)),
});
