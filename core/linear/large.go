package linear

import "strings"

// Large reports, at a glance, whether a matrix may take more than a few milliseconds to read, factor or analyse.
func Large(text string) bool {
	const longest, most = 8000, 64 // Bytes, and unknowns.
	if len(text) > longest {
		return true
	}
	text = strings.TrimSpace(strings.TrimPrefix(text, "\ufeff"))
	if market := fromBanner(text); market != "" {
		f, err := readMarketHeader(market)
		return err == nil && (f.cols > most || f.rows > most*most)
	}
	call := generatorCall.FindStringSubmatch(bare(text))
	if call == nil {
		return false
	}
	name, arguments := strings.ToLower(call[1]), call[2]
	if sized[name] == nil && name != "random" {
		return strings.Count(arguments, ",")+strings.Count(arguments, " ") > 2*most
	}
	n, err := readSize(name, splitArguments(arguments)[0])
	return err != nil || n > most || name == "poisson2d" && n*n > most
}
