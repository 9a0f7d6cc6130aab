package manual

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestLinksResolve(t *testing.T) {
	for _, p := range manualPages(t) {
		for _, link := range p.links {
			address, err := url.Parse(link)
			must(t, err)
			if address.IsAbs() {
				continue
			}
			target := p.path
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(p.path), address.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which does not exist", p.name, link)
			} else if address.Fragment != "" && !slices.Contains(readPage(t, target).anchors, address.Fragment) {
				t.Errorf("%s links to %s, which has no such heading", p.name, link)
			}
		}
	}
}
