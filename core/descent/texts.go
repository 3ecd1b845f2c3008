package descent

// These texts are the rules themselves: they are shown, edited and run.
// A line for each setting comes before them, from the catalogue.

const fixedText = `x = x + alpha p`

const decayText = `alpha = alpha0 / k^power
x = x + alpha p`

// Along −g, the divisor is ‖g‖².
const polyakText = `alpha = max(f - fstar, 0) / -dot(g, p)
x = x + alpha p`

// Altschuler and Parrilo (2023), "Acceleration by stepsize hedging II".
const silverText = `nu = log2(k - bitand(k, k - 1))  # how often 2 divides k
alpha = (1 + (1 + sqrt(2))^(nu - 1)) / L
x = x + alpha p`

// Barzilai and Borwein (1988). The absolute value keeps α positive where the curvature is not.
func barzilaiBorweinText(r *Rule) string {
	quotient := `abs(dot(s, y)) / dot(y, y)`
	if r.Value("variant").Word == "long" {
		quotient = `dot(s, s) / abs(dot(s, y))`
	}
	return `s = x - x_old
y = g - g_old
alpha = if(k == 1, alpha0, ` + quotient + `)
x_old = x
g_old = g
x = x - alpha g`
}

// Nesterov (1983), with a constant step.
const acceleratedText = `start y = x  # the point ahead
start t = 1
alpha = 1 / L
x_old = x
x = y - alpha grad(y)
t_old = t
t = (1 + sqrt(1 + 4 t^2)) / 2
y = x + (t_old - 1) / t * (x - x_old)`

// The rest follow PyTorch: the velocity sums gradients, and ε is added after the root.

const momentumText = `v = beta v + g
x = x - alpha v`

const nesterovText = `v = beta v + g
x = x - alpha (g + beta v)`

const adagradText = `v = v + g^2
x = x - alpha g / (sqrt(v) + eps)`

const rmspropText = `v = beta v + (1 - beta) g^2
x = x - alpha g / (sqrt(v) + eps)`

const adamMoments = `m = beta1 m + (1 - beta1) g
v = beta2 v + (1 - beta2) g^2
mhat = m / (1 - beta1^k)
vhat = v / (1 - beta2^k)
`

const adamText = adamMoments + `x = x - alpha mhat / (sqrt(vhat) + eps)`

const adamWText = adamMoments + `x = (1 - alpha decay) x
x = x - alpha mhat / (sqrt(vhat) + eps)`

func always(text string) func(*Rule) string { return func(*Rule) string { return text } }
