export const share = (fraction: number) => `${Math.round(fraction * 100)}%`;
