type Shelf struct {
	size   int
	titles []string
	pages  map[string]int
}

func Constructor(size int) Shelf {
	return Shelf{size, nil, map[string]int{}}
}

func (this *Shelf) Put(title string, pages int) {
	if this.pages[title] == 0 {
		if len(this.titles) == this.size {
			this.TakeOldest()
		}
		this.titles = append(this.titles, title)
	}
	this.pages[title] = pages
}

func (this *Shelf) TakeOldest() (pages int) {
	assume(len(this.titles) > 0)
	pages = this.pages[this.titles[0]]
	delete(this.pages, this.titles[0])
	this.titles = this.titles[1:]
	return
}

func (this *Shelf) Thickest(count int) (all []int) {
	for _, pages := range this.pages {
		all = append(all, pages)
	}
	sort.Sort(sort.Reverse(sort.IntSlice(all)))
	return all[:min(count, len(all))]
}
