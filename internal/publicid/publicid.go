// Package publicid turns row numbers into public ids and cursors, and back. Each is one AES block under
// the installation's key, so it shows nothing of its content, and one that was made up fails to
// decrypt without costing a query. The numbers below are part of every id ever handed out.
package publicid

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/binary"

	"github.com/renao-social/renao/storage/core/page"
)

// Type is the type of object that an id names.
type Type byte

// The types.
const (
	User            Type = 1
	Viewer          Type = 2
	Post            Type = 3
	Wallet          Type = 4
	WalletEntry     Type = 5
	RedPacket       Type = 6
	Claim           Type = 7
	Comment         Type = 8
	Conversation    Type = 9
	Message         Type = 10
	Notification    Type = 11
	ModerationEntry Type = 12
	Session         Type = 13
	Image           Type = 14
	Place           Type = 15
	Voucher         Type = 16
	VoucherOrder    Type = 17
)

// List is the kind of list that a cursor belongs to. Its numbers are apart from the types'.
type List byte

// The lists.
const (
	NewestPosts    List = 128
	MostLikedPosts List = 129
	PostsByAuthor  List = 130
	LikedPosts     List = 131
	NewestLikers   List = 132
	EarliestLikers List = 133
	Followers      List = 134
	Following      List = 135
	WalletEntries  List = 136
	Claims         List = 137
	Comments       List = 138
	Bookmarks      List = 139
	PostFollowers  List = 140
	Feed           List = 141
	Conversations  List = 142
	Messages       List = 143
	Notifications  List = 144
	BlockedUsers   List = 145
	PinnedPosts    List = 146
	FeaturedPosts  List = 147
	ModerationLog  List = 148
	SensitiveWords List = 149
	Sessions       List = 150
	FoundUsers     List = 151
	FoundPosts     List = 152
	HotPosts       List = 153
	HotRanking     List = 154
	Places         List = 155
	NearbyPlaces   List = 156
	Reviews        List = 157
	Vouchers       List = 158
	VoucherOrders  List = 159
	NewestFound    List = 160
)

var encoding = base64.RawURLEncoding.Strict()

// Codec holds the key.
type Codec struct{ key cipher.Block }

// NewCodec returns a codec for an AES key.
func NewCodec(key []byte) (*Codec, error) {
	block, err := aes.NewCipher(key)
	return &Codec{key: block}, err
}

// ID returns the public id of an object: its type, 56 zero bits, and its number.
func (c *Codec) ID(t Type, number int64) string {
	return c.seal(uint64(t)<<56, uint64(number))
}

// Parse returns what an id names, or zeros if it names nothing.
func (c *Codec) Parse(id string) (Type, int64) {
	high, low := c.open(id)
	if high<<8 != 0 || int64(low) <= 0 {
		return 0, 0
	}
	return Type(high >> 56), int64(low)
}

// Number returns the number in an id of that type. For any other it returns 0, which no row has.
func (c *Codec) Number(t Type, id string) int64 {
	if found, number := c.Parse(id); found == t {
		return number
	}
	return 0
}

// Cursor returns the cursor of a row: the list, 56 bits of rank, 16 zero bits, and 48 bits of id.
func (c *Codec) Cursor(list List, key page.Key) string {
	return c.seal(uint64(list)<<56|uint64(key.Rank), uint64(key.ID))
}

// ParseCursor returns the place that a cursor of that list names.
func (c *Codec) ParseCursor(list List, cursor string) (page.Key, bool) {
	high, low := c.open(cursor)
	if List(high>>56) != list || low>>48 != 0 {
		return page.Key{}, false
	}
	return page.Key{Rank: int64(high << 8 >> 8), ID: int64(low)}, true
}

func (c *Codec) seal(high, low uint64) string {
	block := make([]byte, 0, aes.BlockSize)
	block = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(block, high), low)
	c.key.Encrypt(block, block)
	return encoding.EncodeToString(block)
}

// open returns zeros for text that is not one block.
func (c *Codec) open(text string) (high, low uint64) {
	if len(text) != encoding.EncodedLen(aes.BlockSize) {
		return 0, 0
	}
	block, err := encoding.DecodeString(text)
	if err != nil || len(block) != aes.BlockSize {
		return 0, 0
	}
	c.key.Decrypt(block, block)
	return binary.BigEndian.Uint64(block), binary.BigEndian.Uint64(block[8:])
}
