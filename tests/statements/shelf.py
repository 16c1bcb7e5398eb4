class Shelf:
    def __init__(self, size):
        self.size, self.books = size, {}

    def put(self, title, pages):
        if title not in self.books and len(self.books) == self.size:
            self.takeOldest()
        self.books[title] = pages

    def takeOldest(self):
        assume(self.books)
        return self.books.pop(next(iter(self.books)))

    def thickest(self, count):
        return sorted(self.books.values(), reverse=True)[:count]
