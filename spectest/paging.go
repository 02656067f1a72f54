package spectest

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A page token is one of these marks and the last name given out, so it stays
// good when resources come and go between pages.
const (
	fullPageNext  = "full"
	emptyPageNext = "empty"
)

// page cuts the page that c asks for out of sorted records. The reply it
// returns has the next page's token, if there is one.
func (s *Server) page(c *call, records []*record) (_ []*record, reply object, err error) {
	size := s.settings.pageSize
	if asked := cmp.Or(c.param("pageSize"), c.param("maxResults")); asked != "" {
		n, err := strconv.Atoi(asked)
		if err != nil || n < 0 {
			return nil, nil, fmt.Errorf("the page size must be a number from 0 up, got %q", asked)
		}
		size = min(size, cmp.Or(n, size))
	}
	opening := fullPageNext
	if s.settings.emptyPages {
		opening = emptyPageNext
	}
	mark, after := opening, ""
	if token := c.param("pageToken"); token != "" {
		raw, err := base64.RawURLEncoding.DecodeString(token)
		mark, after, _ = strings.Cut(string(raw), " ")
		if err != nil || mark != fullPageNext && mark != emptyPageNext {
			return nil, nil, fmt.Errorf("invalid page token %q", token)
		}
	}
	if mark == emptyPageNext {
		return nil, continued(fullPageNext, after), nil
	}
	records = slices.DeleteFunc(records, func(r *record) bool { return r.name <= after })
	if len(records) <= size {
		return records, object{}, nil
	}
	return records[:size], continued(opening, records[size-1].name), nil
}

func continued(mark, after string) object {
	return object{"nextPageToken": base64.RawURLEncoding.EncodeToString([]byte(mark + " " + after))}
}

// appendTo adds to a list in a reply, so that an empty list is left out.
func appendTo(reply object, field string, value any) {
	list, _ := reply[field].([]any)
	reply[field] = append(list, value)
}

// missed returns the unreachable locations that a list across locations must
// report. Only the first page has them, which catches a client that looks at
// the last page alone.
func (s *Server) missed(c *call) []string {
	if c.param("pageToken") != "" {
		return nil
	}
	return s.unreachable
}
