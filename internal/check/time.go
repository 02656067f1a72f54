package check

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/teambition/rrule-go"
)

// ParseTime reads an RFC 3339 timestamp.
func ParseTime(text string) (time.Time, bool) {
	if text == "" {
		return time.Time{}, false
	}
	t, err := time.Parse(time.RFC3339Nano, text)
	return t, err == nil && t.UTC().Year() >= 1 && t.UTC().Year() <= 9999
}

func timestamp(value, _ string) string {
	_, ok := ParseTime(value)
	return Must(ok, "must be an RFC 3339 timestamp such as 2027-01-02T03:00:00Z")
}

// Ordered reports an end_time that is not after its start_time.
func (r Report) Ordered(start, end string) {
	from, okFrom := ParseTime(start)
	to, okTo := ParseTime(end)
	if okFrom && okTo && !to.After(from) {
		r.OutOfRange("end_time", "must be after start_time %s, got %s", start, end).Reads("start_time")
	}
}

// seconds takes a duration as protobuf's JSON writes it. Param bounds it, as in "1ms-1s" or "60s-".
func seconds(value, bounds string) string {
	number, ok := strings.CutSuffix(value, "s")
	whole, fraction, fractional := strings.Cut(number, ".")
	if !ok || !Only(whole, Digits, "") || (fractional && (!Only(fraction, Digits, "") || len(fraction) > 9)) {
		if d, err := time.ParseDuration(value); err == nil && d >= 0 {
			return fmt.Sprintf("must be written in seconds, as %.9gs", d.Seconds())
		}
		return "must be a number of seconds such as 300s"
	}
	return goDuration(value, bounds)
}

// goDuration takes a duration as Go writes it. Param bounds it as for seconds.
func goDuration(value, bounds string) string {
	d, err := time.ParseDuration(value)
	if err != nil || d < 0 {
		return "must be a duration such as 90s or 1h30m"
	}
	low, high, _ := strings.Cut(bounds, "-")
	if shortest, _ := time.ParseDuration(low); d < shortest {
		return "must be at least " + low
	}
	if longest, _ := time.ParseDuration(high); high != "" && d > longest {
		return "must be at most " + high
	}
	return ""
}

// ParseRecurrence reads an RFC 5545 recurrence rule, and checks what the rrule module lets through.
func ParseRecurrence(text string) (*rrule.ROption, error) {
	// RFC 5545 ignores letter case.
	text = strings.TrimSuffix(strings.TrimPrefix(strings.ToUpper(text), "RRULE:"), ";")
	parts := map[string]string{}
	for part := range strings.SplitSeq(text, ";") {
		name, value, _ := strings.Cut(part, "=")
		if _, repeated := parts[name]; repeated {
			return nil, errors.New("gives each part only once")
		}
		parts[name] = value
	}
	option, err := rrule.StrToROption(text)
	switch {
	case parts["FREQ"] == "":
		return nil, errors.New("has a FREQ, such as FREQ=WEEKLY;BYDAY=SA,SU")
	case err != nil || strings.Contains(text, "\n") || (strings.ContainsAny(text, "0123456789") && !inBounds(*option)):
		return nil, errors.New("is written like FREQ=WEEKLY;BYDAY=SA,SU, with two-letter days")
	case parts["COUNT"] != "" && parts["UNTIL"] != "":
		return nil, errors.New("has COUNT or UNTIL, not both")
	case (parts["INTERVAL"] != "" && option.Interval < 1) || (parts["COUNT"] != "" && option.Count < 1):
		return nil, errors.New("has an INTERVAL and a COUNT of at least 1")
	}
	return option, nil
}

func inBounds(option rrule.ROption) bool {
	// Without a start of its own, the module would read the clock.
	option.Dtstart, option.Interval = time.Unix(0, 0).UTC(), 1
	_, err := rrule.NewRRule(option)
	return err == nil
}

const recurrenceFormat = "rrule"

// recurrences parses recurrence rules, which is costly, and remembers the last one.
type recurrences struct {
	text   string
	option *rrule.ROption
}

func (r *recurrences) parse(text string) (*rrule.ROption, error) {
	if r.option != nil && r.text == text {
		return r.option, nil
	}
	option, err := ParseRecurrence(text)
	r.text, r.option = text, option
	return option, err
}

// format takes a recurrence rule. With the param "daily", it may repeat no more often than that.
func (r *recurrences) format(value, param string) string {
	option, err := r.parse(value)
	if err != nil {
		return "must be an RFC 5545 rule that " + err.Error()
	}
	return Must(param != "daily" || option.Freq <= rrule.DAILY, "must recur daily or less often")
}

// recurrence is the format outside a validation, where nothing is remembered.
func recurrence(value, param string) string { return new(recurrences).format(value, param) }

// Recurrence is ParseRecurrence for a rule, which gets what the check of the field has already parsed.
func (r Report) Recurrence(text string) (*rrule.ROption, error) { return r.w.recurrences.parse(text) }
