package config

import (
	"fmt"
	"reflect"
	"time"
)

// Limits bound what one caller can ask for. Each default is well above what a real app sends.
type Limits struct {
	MaxBodyBytes        int           `env:"RENAO_MAX_BODY_BYTES" default:"1048576" help:"The size of a request body or a WebSocket message."`
	MaxTokens           int           `env:"RENAO_MAX_TOKENS" default:"15000" help:"The tokens in a document."`
	MaxDepth            int           `env:"RENAO_MAX_DEPTH" default:"20" help:"How deeply fields may nest."`
	MaxAliases          int           `env:"RENAO_MAX_ALIASES" default:"100" help:"The aliases in an operation."`
	MaxCost             int           `env:"RENAO_MAX_COST" default:"50000" help:"The cost of an operation: about the fields in its largest possible answer."`
	MaxAnswerBytes      int           `env:"RENAO_MAX_ANSWER_BYTES" default:"8388608" help:"The size of an answer or an event. All requests together may hold about nine times that."`
	MaxSocketOperations int           `env:"RENAO_MAX_SOCKET_OPERATIONS" default:"100" help:"The operations open at once on one WebSocket."`
	MaxUserStreams      int           `env:"RENAO_MAX_USER_STREAMS" default:"50" help:"The WebSockets and event streams of one user, on one node."`
	MaxAddressStreams   int           `env:"RENAO_MAX_ADDRESS_STREAMS" default:"500" help:"The same for one address, without a token."`
	OperationTimeout    time.Duration `env:"RENAO_OPERATION_TIMEOUT" default:"10s" help:"The time that an operation may take."`
	ClientTimeout       time.Duration `env:"RENAO_CLIENT_TIMEOUT" default:"10s" help:"The time that a client has to send its headers or connection_init, or to read a message. A body gets three times that."`
	PingInterval        time.Duration `env:"RENAO_PING_INTERVAL" default:"20s" help:"The time between pings, and to answer one."`
	UserRate            int           `env:"RENAO_USER_RATE" default:"3000" help:"The root fields a minute for one user."`
	AddressRate         int           `env:"RENAO_ADDRESS_RATE" default:"6000" help:"The root fields a minute for one address, without a token."`
	EventRate           int           `env:"RENAO_EVENT_RATE" default:"3000000" help:"The cost a minute of the events for one user or address, on one node. Past it they come less often."`
	SignInRate          int           `env:"RENAO_SIGN_IN_RATE" default:"30" help:"The calls a minute for one address that offer or ask for a password, a code, a link or a captcha."`
	UploadRate          int           `env:"RENAO_UPLOAD_RATE" default:"30" help:"The uploads a minute for one user."`
	MaxImageBytes       int           `env:"RENAO_MAX_IMAGE_BYTES" default:"10485760" help:"The size of an upload."`
	MaxImagePixels      int           `env:"RENAO_MAX_IMAGE_PIXELS" default:"52000000" help:"The pixels of an upload, in all its frames."`
}

// check refuses zero, which elsewhere often means "no limit" and here would refuse everything.
func (l Limits) check() error {
	for field, value := range reflect.ValueOf(l).Fields() {
		if value.Int() <= 0 {
			return fmt.Errorf("%s must be more than zero, not %v", field.Tag.Get("env"), value)
		}
	}
	return nil
}
