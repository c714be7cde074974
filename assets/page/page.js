// The bridge between Python and the page.
