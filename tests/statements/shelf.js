/**
 * @param {number} size
 */
var Shelf = function (size) {
  Object.assign(this, { size, books: new Map() });
};

Shelf.prototype.put = function (title, pages) {
  if (!this.books.has(title) && this.books.size === this.size) this.takeOldest();
  this.books.set(title, pages);
};

Shelf.prototype.takeOldest = function () {
  assume(this.books.size > 0);
  const [[title, pages]] = this.books;
  return this.books.delete(title) && pages;
};

Shelf.prototype.thickest = function (count) {
  return [...this.books.values()].sort((a, b) => b - a).slice(0, count);
};
