package cli

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
)

func newBar(total int64, visible bool) *progressbar.ProgressBar {
	return progressbar.NewOptions64(total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetPredictTime(false), progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(visible))
}

// stages is a bar that starts again for each stage of a task.
type stages struct{ bar *progressbar.ProgressBar }

const barSteps = 1000

// A bar that is full would not start again, so it has one step more than it shows.
func newStages() stages { return stages{newBar(barSteps+1, true)} }

func (s stages) show(stage string, done, total int64) {
	if s.bar.State().Description != stage {
		s.bar.Describe(stage)
	}
	_ = s.bar.Set64(barSteps * done / max(total, 1))
}

func (s stages) end() {
	if !s.bar.IsFinished() {
		_ = s.bar.Finish()
	}
}
