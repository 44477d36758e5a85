export interface Options {
  currency?: "EUR" | "USD" | "GBP";
}

export function total(prices: number[], options?: Options): string {
  return `${prices.reduce((sum, price) => sum + price, 0)} ${options?.currency ?? "EUR"}`;
}
