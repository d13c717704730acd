export const sum = (values: Iterable<number>): number => [...values].reduce((all, value) => all + value, 0);
