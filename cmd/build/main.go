// Build writes the site, and serves it if asked. Run it from the top of the repository:
//
//	go run ./cmd/build [-out dist] [-quick] [-serve] [-port 8080]
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"
)

// release is the version that the page shows, before the digest of the build.
const release = "0.2.0"

func main() {
	out := flag.String("out", "dist", "the `folder` to write")
	quick := flag.Bool("quick", false, "compress lightly, and leave out the zip file and the check of sizes")
	serving := flag.Bool("serve", false, "serve the folder on 127.0.0.1 once it is written")
	port := flag.Int("port", 8080, "the port to serve on; 0 takes any that is free")
	flag.Parse()
	log.SetFlags(0)

	s, err := build(*out, *quick)
	if err == nil {
		err = s.write(*out)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("Thalweg %s is in %s: a page of %d kB and a program of %d kB.\n", s.version, *out, len(s.files[pageName])/1000, len(s.files[s.program])/1000)
	if !*quick {
		if err := s.checkSizes(); err != nil {
			log.Fatal(err)
		}
	}
	if *serving {
		log.Fatal(serve(*out, *port))
	}
}

func serve(folder string, port int) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w: choose another port, as in make serve PORT=8081", err)
	}
	fmt.Printf("Serving http://%s/\n", listener.Addr())
	server := http.Server{Handler: http.FileServer(http.Dir(folder)), ReadHeaderTimeout: 10 * time.Second}
	return server.Serve(listener)
}
