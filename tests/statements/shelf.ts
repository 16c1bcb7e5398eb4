class Shelf {
  private books = new Map<string, number>();

  constructor(private size: number) {}

  put(title: string, pages: number): void {
    if (!this.books.has(title) && this.books.size === this.size) this.takeOldest();
    this.books.set(title, pages);
  }

  takeOldest(): number {
    assume(this.books.size > 0);
    const [[title, pages]] = this.books;
    return this.books.delete(title) && pages;
  }

  thickest(count: number): number[] {
    return [...this.books.values()].sort((a, b) => b - a).slice(0, count);
  }
}
