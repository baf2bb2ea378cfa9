export function loadBabylon(): Promise<(source: string, stage: string) => string>;
