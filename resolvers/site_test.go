package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/renao-social/renao/internal/test/testenv"
)

func TestSiteTellsAClientWhatToOffer(t *testing.T) {
	t.Parallel()
	const query = `{ site { isRegistrationOpen isMembersOnly isPostingOpen hasPhoneSignIn hasPlayground } }`
	is(t, `{"isRegistrationOpen": true, "isMembersOnly": false, "isPostingOpen": true, "hasPhoneSignIn": true, "hasPlayground": true}`,
		testenv.NewSite(t, testenv.Warm).Anon.Get(query, nil).Get("site"))
	closed := testenv.NewSite(t, testenv.Warm,
		"--registration=closed", "--reading=members", "--posting=backend", "--playground=off", "--public-url=https://example.com")
	is(t, `{"isRegistrationOpen": false, "isMembersOnly": true, "isPostingOpen": false, "hasPhoneSignIn": false, "hasPlayground": false}`,
		closed.Anon.Get(query, nil).Get("site"))
}

func TestAnAdminSeesTheLedgersTotalsAndStaffKnowThatTheyAre(t *testing.T) {
	t.Parallel()
	s := testenv.NewSite(t, testenv.Warm)
	boss, cashier := s.User("boss").Promote("ADMIN"), s.User("cashier")
	cashier.Fund(7)
	is(t, `{"inWallets": "7"}`, boss.Get(`{ ledgerTotals { inWallets } }`, nil).Get("ledgerTotals"))

	require.False(t, cashier.Viewer("isStaff").Get("isStaff").Bool())
	boss.OK("setPlaceStaff", V{"id": s.Place("shop", "food", 0, 0), "userIds": []string{cashier.ID}}, "")
	require.True(t, cashier.Viewer("isStaff").Get("isStaff").Bool())
	require.False(t, boss.Viewer("isStaff").Get("isStaff").Bool())
}
