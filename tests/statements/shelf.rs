struct Shelf {
    size: usize,
    books: Vec<(String, i32)>,
}

impl Shelf {
    fn new(size: i32) -> Self {
        Self { size: size as usize, books: Vec::new() }
    }

    fn put(&mut self, title: String, pages: i32) {
        if let Some(book) = self.books.iter_mut().find(|book| book.0 == title) {
            return book.1 = pages;
        }
        if self.books.len() == self.size {
            self.take_oldest();
        }
        self.books.push((title, pages));
    }

    fn take_oldest(&mut self) -> i32 {
        assume(!self.books.is_empty());
        self.books.remove(0).1
    }

    fn thickest(&self, count: i32) -> Vec<i32> {
        let mut all: Vec<i32> = self.books.iter().map(|book| book.1).collect();
        all.sort_by(|a, b| b.cmp(a));
        all.into_iter().take(count as usize).collect()
    }
}
