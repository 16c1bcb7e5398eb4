class Shelf {
    private final int size;
    private final LinkedHashMap<String, Integer> books = new LinkedHashMap<>();

    public Shelf(int size) { this.size = size; }

    public void put(String title, int pages) {
        if (!books.containsKey(title) && books.size() == size) takeOldest();
        books.put(title, pages);
    }

    public int takeOldest() {
        assume(!books.isEmpty());
        return books.remove(books.keySet().iterator().next());
    }

    public List<Integer> thickest(int count) {
        return books.values().stream().sorted(Comparator.reverseOrder()).limit(count).collect(Collectors.toList());
    }
}
