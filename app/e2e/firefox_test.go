//go:build !js

package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

// firefoxSettings send all that Firefox would ask of other hosts to a proxy that refuses it.
const firefoxSettings = `
user_pref("network.proxy.type", 1);
user_pref("network.proxy.http", "127.0.0.1");
user_pref("network.proxy.http_port", %[1]d);
user_pref("network.proxy.ssl", "127.0.0.1");
user_pref("network.proxy.ssl_port", %[1]d);
user_pref("network.proxy.failover_direct", false);
user_pref("network.proxy.allow_bypass", false);
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("browser.startup.homepage_override.mstone", "ignore");
user_pref("intl.accept_languages", "en");
`

func TestTheMainJobInFirefox(t *testing.T) {
	firefox, err := exec.LookPath("firefox-esr")
	if err != nil {
		firefox, err = exec.LookPath("firefox")
	}
	need(t, err)
	proxy := httptest.NewServer(http.NotFoundHandler())
	defer proxy.Close()

	for name, path := range map[string]string{"index.html": "/course/", "thalweg.html": "/thalweg.html"} {
		t.Run(name, func(t *testing.T) {
			h, reports := newHost(t), make(chan string, 1)
			h.put(name, string(siteFile(t, name))+`<script type="module" src="firefox.js"></script>`)
			for _, script := range []string{"firefox.js", "helpers.js"} {
				h.handle(script, func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, script) })
			}
			h.handle("report", func(_ http.ResponseWriter, r *http.Request) {
				faults, _ := io.ReadAll(r.Body)
				reports <- string(faults)
			})

			profile := t.TempDir()
			check(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil, firefoxSettings, proxy.Listener.Addr().(*net.TCPAddr).Port), 0o600))
			browser := exec.Command(firefox, "--headless", "--no-remote", "--profile", profile, h.URL+path)
			// With its output in a pipe, Wait also waits for the child processes, which write to the profile.
			browser.Env, browser.Stderr, browser.WaitDelay = append(os.Environ(), "HOME="+profile), io.Discard, patience
			check(t, browser.Start())
			defer func() {
				_ = browser.Process.Kill()
				_ = browser.Wait()
			}()
			select {
			case faults := <-reports:
				if faults != "" {
					t.Error(faults)
				}
			case <-time.After(3 * patience):
				t.Error("the page never reported")
			}
		})
	}
}
