typedef struct { int size, held, pages[100]; char *titles[100]; } Shelf;

Shelf *shelfCreate(int size) {
  Shelf *shelf = calloc(1, sizeof *shelf);
  return shelf->size = size, shelf;
}

int shelfTakeOldest(Shelf *obj) {
  assume(obj->held > 0);
  const int pages = obj->pages[0];
  obj->held--;
  for (int at = 0; at < obj->held; at++) obj->pages[at] = obj->pages[at + 1], obj->titles[at] = obj->titles[at + 1];
  return pages;
}

void shelfPut(Shelf *obj, char *title, int pages) {
  int at = 0;
  while (at < obj->held && strcmp(obj->titles[at], title)) at++;
  if (at == obj->size) shelfTakeOldest(obj), at--;
  obj->held += at == obj->held, obj->titles[at] = title, obj->pages[at] = pages;
}

static int thicker(const void *a, const void *b) { return *(int *)b - *(int *)a; }

int *shelfThickest(Shelf *obj, int count, int *retSize) {
  int *all = memcpy(malloc(sizeof obj->pages), obj->pages, sizeof obj->pages);
  qsort(all, obj->held, sizeof(int), thicker);
  return *retSize = count < obj->held ? count : obj->held, all;
}

void shelfFree(Shelf *obj) { free(obj); }
