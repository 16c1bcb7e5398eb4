class Shelf {
  size_t size;
  deque<pair<string, int>> books;

 public:
  Shelf(int size) : size(size) {}

  void put(string title, int pages) {
    for (auto& book : books) {
      if (book.first == title) return void(book.second = pages);
    }
    if (books.size() == size) takeOldest();
    books.push_back({title, pages});
  }

  int takeOldest() {
    assume(!books.empty());
    const int pages = books.front().second;
    return books.pop_front(), pages;
  }

  vector<int> thickest(int count) {
    vector<int> all;
    for (auto& book : books) all.push_back(book.second);
    sort(all.rbegin(), all.rend());
    all.resize(min<size_t>(count, all.size()));
    return all;
  }
};
