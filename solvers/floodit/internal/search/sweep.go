package search

import (
	"context"
	"math/bits"
	"slices"
)

type sweep struct {
	*batch
	ctx          context.Context
	width, limit int
	bound        int
	layer        []uint64
	history      [][]uint32
	sets, spare  []uint64
	links        []uint32
	keys         []uint64
	after        sheet
}

func (s *sweep) run() []uint8 {
	s.after = make(sheet, len(s.now))
	s.layer = make([]uint64, s.words)
	for r := range s.touched {
		s.layer[r>>6] |= 1 << (r & 63)
	}
	s.bound = s.limit + 1
	for depth := 0; depth <= s.limit; depth++ {
		s.sets, s.links, s.keys = s.sets[:0], s.links[:0], s.keys[:0]
		n, k := len(s.layer)/s.words, len(s.palette)
		if depth == 0 {
			k = 1
		}
		for at := 0; at < n*k; at += batchSize {
			if len(s.keys) > 3*s.width+batchSize {
				s.thin(depth)
			}
			if s.ctx.Err() != nil {
				s.bound = 0
				return s.path()
			}
			count := min(batchSize, n*k-at)
			colours := make([]lanes, len(s.palette))
			var links [batchSize]uint32
			for i := range batchSize {
				j := at + min(i, count-1)
				s.now.put(i, s.layer[j/k*s.words:][:s.words])
				if depth > 0 {
					colours[j%k].add(i)
				}
				links[i] = uint32(j/k<<6 | j%k)
			}
			s.start(colours)
			copy(s.after, s.now)
			s.after.flip()
			open := firstLanes(count)
			for h := 0; ; h++ {
				won := s.won()
				won.and(&open)
				open.andNot(&won)
				for i := range won.each {
					s.sets = slices.Grow(s.sets, s.words)[:len(s.sets)+s.words]
					set := s.sets[len(s.sets)-s.words:]
					s.after.get(i, set)
					lacks := s.regions
					for _, w := range set {
						lacks -= bits.OnesCount64(w)
					}
					s.keys = append(s.keys, uint64(h)<<48|uint64(lacks)<<32|uint64(len(s.links)))
					s.links = append(s.links, links[i])
				}
				if open.none() || depth+h >= s.limit {
					break
				}
				s.relax()
			}
		}
		s.thin(depth)
		if s.ctx.Err() != nil {
			s.bound = 0
			return s.path()
		}
		if len(s.keys) == 0 {
			return nil
		}
		s.history = append(s.history, slices.Clone(s.links))
		s.layer, s.sets = s.sets, s.layer
		if s.keys[0]>>48 == 0 {
			s.bound = min(s.bound, depth)
			return s.path()
		}
	}
	return nil
}

func (s *sweep) path() []uint8 {
	path := make([]uint8, max(len(s.history)-1, 0))
	at := uint32(0)
	for d := len(path); d > 0; d-- {
		link := s.history[d][at]
		path[d-1], at = uint8(link&63), link>>6
	}
	return path
}

func (s *sweep) thin(depth int) {
	slices.Sort(s.keys)
	kept, keys := s.spare[:0], s.keys[:0]
	var links []uint32
	union := make([]uint64, s.words)
chunks:
	for chunk := range slices.Chunk(s.keys, batchSize) {
		if s.ctx.Err() != nil {
			break
		}
		clear(union)
		for i, key := range chunk {
			set := s.sets[int(uint32(key))*s.words:][:s.words]
			s.after.put(i, set)
			for w := range set {
				union[w] |= set[w]
			}
		}
		s.after.flip()
		alive := firstLanes(len(chunk))
		for at := 0; at < len(kept); at += s.words {
			strike(&alive, s.after, union, kept[at:at+s.words])
		}
		for i, key := range chunk {
			if !alive.has(i) {
				continue
			}
			if len(keys) == s.width {
				s.bound = min(s.bound, depth+int(key>>48))
				break chunks
			}
			set := s.sets[int(uint32(key))*s.words:][:s.words]
			strike(&alive, s.after, union, set)
			kept = append(kept, set...)
			keys = append(keys, key>>32<<32|uint64(len(links)))
			links = append(links, s.links[uint32(key)])
		}
	}
	s.sets, s.spare, s.keys, s.links = kept, s.sets, keys, links
}
