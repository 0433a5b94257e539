package httpapi

import (
	"mime"
	"net/http"
	"strconv"
	"strings"
)

// accepted returns the offered media type that the client rates highest. Among equals it is the one that
// the client names first. A client that wants none of them gets the first.
func accepted(r *http.Request, offered ...string) string {
	header := strings.Join(r.Header.Values("Accept"), ",")
	if header == "" || header == "*/*" || header == offered[0] {
		return offered[0]
	}
	ranges := parseAccept(header)
	var best preference
	chosen := offered[0]
	for _, mediaType := range offered {
		p, named := ranges[mediaType]
		if !named && mediaType != eventStream { // a stream is only for a client that asks for one
			if p, named = ranges["application/*"]; !named {
				p = ranges["*/*"]
			}
			p.position = len(header) // after all that are named
		}
		if p.quality > best.quality || p.quality > 0 && p.quality == best.quality && p.position < best.position {
			best, chosen = p, mediaType
		}
	}
	return chosen
}

type preference struct {
	quality  float64
	position int
}

func parseAccept(header string) map[string]preference {
	ranges := make(map[string]preference)
	for position, named := range strings.Split(header, ",") {
		mediaType, parameters, _ := mime.ParseMediaType(named)
		quality, err := strconv.ParseFloat(parameters["q"], 64)
		if err != nil {
			quality = 1
		}
		if _, repeated := ranges[mediaType]; !repeated {
			ranges[mediaType] = preference{quality, position}
		}
	}
	return ranges
}

func acceptsStream(r *http.Request) bool {
	return parseAccept(strings.Join(r.Header.Values("Accept"), ","))[eventStream].quality > 0
}
