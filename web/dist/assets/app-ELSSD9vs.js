const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["./PersonActions-17R14EGU.js","./PersonActions-DOQ4UJ0B.js","./libraries-JreMdDg-.js","./rolldown-runtime-Dl_DZoUm.js","./Report-CJAjNB-f.js","./MessageActions-BlXFEe8B.js","./actions-CQcXEeyd.js","./Pages-DAvZ5KrE.js","./Account-esPOFyIS.js","./passwordFields-COP51wzO.js","./Admin-CgqwVKZs.js","./locate-CotDn8eR.js","./placeLine-CKn3DF4J.js","./Sale-Dd1nAg3a.js","./Forgotten-CXmzXnca.js","./MailedLink-DdvKT3yQ.js","./Moderation-CXwADpnB.js","./ReasonForm-DbjxENtT.js","./Nearby-Cyncz5H9.js","./PhoneSignIn-Cs7dX6rl.js","./Place-CCCVp5Ve.js","./Till-Brc9HOKx.js"])))=>i.map(i=>d[i]);
import{n as e}from"./rolldown-runtime-Dl_DZoUm.js";import{$t as s,At as ee,B as te,Bt as i,C as a,Ct as o,Dt as t,E as c,Et as l,Ft as u,G,Gt as f,H,Ht as n,I,It as r,Jt as ne,Kt as re,L as ie,Lt as ae,M as oe,Mt as h,N as se,Nt as ce,Ot as le,Pt as ue,Q as de,Qt as fe,R as pe,Rt as me,S as he,St as ge,Tt as _e,U as gt,Ut as ir,V as pn,Vt as rt,Wt as it,X as at,Xt as mn,Y as tr,Yt as rn,Z as ln,Zt as ar,_t,a as rr,b as hn,bt as dn,ct,dt,en,et,ft,gt as g,h as nn,ht,i as an,j as on,jt as sn,kt as cn,lt,m as un,mt,n as fn,nt,ot,pt,q as gn,qt as _n,r as er,st,t as nr,tn,tt,ut,v as or,vt as sr,w as cr,wt as lr,x as ur,xt as _,yt as dr,zt as v}from"./libraries-JreMdDg-.js";(function(){let e=document.createElement(`link`).relList;if(e&&e.supports&&e.supports(`modulepreload`))return;for(let e of document.querySelectorAll(`link[rel="modulepreload"]`))t(e);new MutationObserver(e=>{for(let n of e)if(n.type===`childList`)for(let e of n.addedNodes)e.tagName===`LINK`&&e.rel===`modulepreload`&&t(e)}).observe(document,{childList:!0,subtree:!0});function t(e){var t;if(e.ep)return;e.ep=!0;let n=(t={},e.integrity&&(t.integrity=e.integrity),e.referrerPolicy&&(t.referrerPolicy=e.referrerPolicy),t.credentials=e.crossOrigin===`use-credentials`?`include`:e.crossOrigin===`anonymous`?`omit`:`same-origin`,t);fetch(e.href,n).catch(()=>{})}})();var y=e(tn(),1),fr=t(),pr=`modulepreload`,mr={},hr={},gr=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},b=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e,t){return new URL(e,t).href}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return gr(mr,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?hr[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:pr,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete hr[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(hr[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},_r=(localStorage.getItem(`renao.language`)??navigator.language).startsWith(`zh`),x=_r?`zh-CN`:navigator.language.startsWith(`en`)?navigator.language:`en`,ei=_r?(await b(async()=>{let{chinese:e}=await import(`./chinese-CH5CvmeK.js`);return{chinese:e}},[],import.meta.url)).chinese:void 0;document.documentElement.lang=x;function ti(){localStorage.setItem(`renao.language`,_r?`en`:`zh`),location.reload()}function S(e,t={}){return(ei?.[e]??e).replace(/\{(\w+)\}/g,(e,n)=>t[n]?.toLocaleString(x)??``)}var ni=5e3,ri=`renao.notice`,ii,ai=ae(``);function C(e){ai(e),clearTimeout(ii),ii=setTimeout(ai,ni,``)}C(sessionStorage.getItem(ri)??``),sessionStorage.removeItem(ri);var oi=`renao.token`,w=localStorage.getItem(oi),si=w?{Authorization:`Bearer ${w}`}:{},ci=!1;function li(e){sessionStorage.clear(),function(e){sessionStorage.setItem(ri,e)}(e),location.reload()}function ui(e,t){e?localStorage.setItem(oi,e):localStorage.removeItem(oi),li(t)}async function di(e,t,n=``){ci=!0;try{let r=await e();history.replaceState(null,``,`#${t}`),ui(r,n)}catch(e){throw ci=!1,e}}function fi(){w&&!ci&&ui(null,S(`You have been signed out.`))}addEventListener(`storage`,e=>e.key===oi&&li(``));var pi=y.createContext(null);function T(){return y.use(pi)}function mi(){return T().viewer}function hi(){let{viewer:e}=T(),t=e?.user.role===`ADMIN`;return{isAdmin:t,isModerator:t||e?.user.role===`MODERATOR`,isCashier:t||!!e?.isStaff}}var gi=h`
    fragment Credentials on Viewer {
  id
  email
  pendingEmail
  phone
  hasPassword
}
    `,E=h`
    fragment Place on Place {
  id
  name
  category
  address
  latitude
  longitude
}
    `,_i=h`
    fragment Staffed on Place {
  ...Place
  staff {
    id
    username
  }
}
    `,D=h`
    fragment Person on User {
  id
  username
  displayName
  avatarUrl
  avatar {
    id
    thumbnailUrl
  }
}
    `,ea=h`
    fragment Order on VoucherOrder {
  id
  code
  createdAt
  redeemedAt
  refundedAt
  buyer {
    ...Person
  }
  voucher {
    id
    name
    faceValue
    place {
      id
      name
    }
  }
}
    `,ta=h`
    fragment Unread on Viewer {
  id
  unreadNotificationCount
  unreadMessageCount
}
    `,na=h`
    fragment Notice on Notification {
  id
  kind
  isRead
  updatedAt
  actorCount
  reason
  actors {
    ...Person
  }
  latestComment {
    id
    body
  }
  subject {
    __typename
    id
    ... on Post {
      body
    }
    ... on Comment {
      body
    }
    ... on RedPacket {
      greeting
    }
  }
}
    `,ra=h`
    fragment Line on Message {
  id
  createdAt
  bodyParts {
    text
    url
  }
  sender {
    id
  }
}
    `,ia=h`
    fragment Stock on Voucher {
  id
  version
  remaining
  endsAt
  myOrder {
    id
  }
}
    `,aa=h`
    fragment Sale on Voucher {
  ...Stock
  name
  price
  faceValue
  stock
  startsAt
}
    `,oa=h`
    fragment Streak on Viewer {
  id
  today
  isCheckedIn
  checkInStreak
}
    `,sa=h`
    fragment Balance on Wallet {
  id
  version
  balance
}
    `,O=h`
    fragment PersonRow on User {
  ...Person
  bio
  isFollowing
  isFollower
  isRequested
}
    `,k=h`
    fragment Standing on User {
  ...PersonRow
  followerCount
  followingCount
  isMutual
  isPrivate
  isBlocked
  isMuted
  role
  isSuspended
  suspendedUntil
}
    `,A=h`
    fragment More on PageInfo {
  hasNextPage
  endCursor
}
    `,j=h`
    fragment PeoplePage on UserConnection {
  edges {
    cursor
    node {
      ...PersonRow
    }
  }
  pageInfo {
    ...More
  }
}
    `,M=h`
    fragment Refusal on UserError {
  code
  reason
  field
  min
  max
  until
}
    `,ca=h`
    fragment Followed on FollowPayload {
  followable {
    id
    followerCount
    isFollowing
    ... on User {
      isMutual
      isRequested
    }
  }
  follower {
    id
    followingCount
  }
  userErrors {
    ...Refusal
  }
}
    `,N=h`
    fragment Part on TextPart {
  text
  url
  user {
    id
    username
  }
  tag {
    id
    name
  }
}
    `,P=h`
    fragment Heart on Likeable {
  id
  likeCount
  likeVersion
  isLiked
}
    `,F=h`
    fragment Reactions on Likeable {
  id
  reactionVersion
  reactions {
    emoji
    count
    isMine
  }
}
    `,la=h`
    fragment Remark on Comment {
  id
  isDeleted
  createdAt
  editedAt
  bodyParts {
    ...Part
  }
  ...Heart
  ...Reactions
  author {
    ...Person
  }
  replyTo {
    id
    displayName
  }
}
    `,ua=h`
    fragment ReplyPage on CommentConnection {
  edges {
    cursor
    node {
      ...Remark
    }
  }
  pageInfo {
    ...More
  }
}
    `,da=h`
    fragment TopComment on Comment {
  ...Remark
  replies(first: 3) {
    ...ReplyPage
  }
}
    `,m=h`
    fragment PacketState on RedPacket {
  id
  version
  status
  claimedCount
  claimedAmount
  refundedAmount
  canClaim
  seed
  myClaim {
    id
    amount
  }
  luckiestClaim {
    id
    amount
    user {
      id
      displayName
    }
  }
}
    `,L=h`
    fragment PostCard on Post {
  id
  title
  url
  createdAt
  editedAt
  visibility
  commentCount
  isPinned
  isFeatured
  isBookmarked
  isFollowing
  bodyParts {
    ...Part
  }
  ...Heart
  ...Reactions
  author {
    ...Person
  }
  images {
    id
    url
    thumbnailUrl
    width
    height
  }
  place {
    id
    name
  }
  redPacket {
    id
    greeting
    startsAt
    ...PacketState
  }
}
    `,R=h`
    fragment PostPage on PostConnection {
  edges {
    cursor
    node {
      ...PostCard
    }
  }
  pageInfo {
    ...More
  }
}
    `,fa=h`
    query Credentials {
  viewer {
    ...Credentials
  }
}
    ${gi}`,pa=h`
    mutation UpdateProfile($input: UpdateProfileInput!) {
  payload: updateProfile(input: $input) {
    user {
      ...Person
      bio
      isPrivate
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${D}
${M}`,ma=h`
    mutation ChangePassword($input: ChangePasswordInput!) {
  payload: changePassword(input: $input) {
    viewer {
      ...Credentials
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${gi}
${M}`,ha=h`
    mutation SetEmail($input: SetEmailInput!) {
  payload: setEmail(input: $input) {
    viewer {
      ...Credentials
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${gi}
${M}`,ga=h`
    mutation ResendActivation {
  payload: resendActivation {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_a=h`
    query Sessions($after: String) {
  viewer {
    id
    sessions(after: $after) {
      edges {
        cursor
        node {
          id
          isCurrent
          lastUsedAt
          address
          userAgent
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${A}`,eo=h`
    mutation EndSession($id: ID!) {
  payload: endSession(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,to=h`
    mutation EndOtherSessions {
  payload: endSessions(input: {keepCurrent: true}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,no=h`
    query FollowRequests($after: String) {
  viewer {
    id
    followRequests(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,ro=h`
    query BlockedUsers($after: String) {
  viewer {
    id
    blockedUsers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,io=h`
    query MutedUsers($after: String) {
  viewer {
    id
    mutedUsers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,ao=h`
    mutation DeleteAccount($input: DeleteAccountInput!) {
  payload: deleteAccount(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,oo=h`
    query Traffic($from: Date!, $to: Date!) {
  traffic(from: $from, to: $to) {
    uniqueVisitors
    activeUsers
    days {
      date
      uniqueVisitors
      activeUsers
      postViews
    }
  }
}
    `,so=h`
    query LedgerTotals {
  ledgerTotals {
    credited
    debited
    forfeited
    spent
    inWallets
    inPackets
  }
}
    `,co=h`
    query Places($name: String, $after: String) {
  places(name: $name, after: $after) {
    edges {
      cursor
      node {
        ...Place
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${E}
${A}`,lo=h`
    query ManagedPlace($id: ID!) {
  place(id: $id) {
    ...Staffed
  }
}
    ${_i}
${E}`,uo=h`
    mutation CreatePlace($input: CreatePlaceInput!) {
  payload: createPlace(input: $input) {
    place {
      id
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,fo=h`
    mutation UpdatePlace($input: UpdatePlaceInput!) {
  payload: updatePlace(input: $input) {
    place {
      ...Place
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${E}
${M}`,po=h`
    mutation SetPlaceStaff($input: SetPlaceStaffInput!) {
  payload: setPlaceStaff(input: $input) {
    place {
      ...Staffed
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${_i}
${E}
${M}`,mo=h`
    mutation DeletePlace($id: ID!) {
  payload: deletePlace(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ho=h`
    mutation CreateVoucher($input: CreateVoucherInput!) {
  payload: createVoucher(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,go=h`
    mutation EndVoucher($id: ID!) {
  payload: endVoucher(input: {id: $id}) {
    voucher {
      ...Stock
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ia}
${M}`,_o=h`
    query VoucherOrders($id: ID!, $after: String) {
  voucher(id: $id) {
    id
    orders(after: $after) {
      edges {
        cursor
        node {
          ...Order
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${ea}
${D}
${A}`,es=h`
    query OrderByCode($code: String!) {
  serverTime
  voucherOrderByCode(code: $code) {
    ...Order
  }
}
    ${ea}
${D}`,ts=h`
    mutation Redeem($input: RedeemVoucherOrderInput!) {
  payload: redeemVoucherOrder(input: $input) {
    order {
      ...Order
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ea}
${D}
${M}`,ns=h`
    mutation Refund($id: ID!) {
  payload: refundVoucherOrder(input: {id: $id}) {
    order {
      ...Order
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ea}
${D}
${M}`,rs=h`
    query Site($isSignedIn: Boolean!) {
  currency
  site {
    isRegistrationOpen
    isMembersOnly
    isPostingOpen
    hasPhoneSignIn
    hasPlayground
  }
  reactionEmoji @include(if: $isSignedIn)
  viewer {
    ...Unread
    isStaff
    user {
      ...Person
      role
      bio
      isPrivate
    }
  }
}
    ${ta}
${D}`,is=h`
    mutation Login($input: LoginInput!) {
  payload: login(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,as=h`
    mutation Register($input: RegisterInput!) {
  payload: register(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,os=h`
    mutation Logout {
  payload: logout {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ss=h`
    mutation CreateCaptcha {
  payload: createCaptcha {
    captcha {
      id
      imageUrl
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,cs=h`
    mutation RequestPhoneCode($input: RequestPhoneCodeInput!) {
  payload: requestPhoneCode(input: $input) {
    phone
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ls=h`
    mutation LoginWithPhoneCode($input: LoginWithPhoneCodeInput!) {
  payload: loginWithPhoneCode(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,us=h`
    mutation RequestPasswordReset($input: RequestPasswordResetInput!) {
  payload: requestPasswordReset(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ds=h`
    mutation ResetPassword($input: ResetPasswordInput!) {
  payload: resetPassword(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,fs=h`
    mutation ActivateEmail($input: ActivateEmailInput!) {
  payload: activateEmail(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ps=h`
    query Notifications($after: String) {
  viewer {
    ...Unread
    notifications(after: $after) {
      edges {
        cursor
        node {
          ...Notice
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${ta}
${na}
${D}
${A}`,ms=h`
    mutation MarkNotificationsRead($ids: [ID!]) {
  payload: markNotificationsRead(input: {ids: $ids}) {
    viewer {
      ...Unread
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ta}
${M}`,hs=h`
    subscription NotificationReceived {
  notificationReceived {
    id
  }
}
    `,gs=h`
    subscription ViewerChanged {
  viewerChanged {
    ...Unread
    wallet {
      ...Balance
    }
  }
}
    ${ta}
${sa}`,_s=h`
    query Conversations($after: String) {
  viewer {
    id
    conversations(after: $after) {
      edges {
        cursor
        node {
          id
          unreadCount
          other {
            ...Person
          }
          lastMessage {
            id
            body
            createdAt
          }
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${D}
${A}`,ec=h`
    query Conversation($username: String!, $after: String) {
  user(username: $username) {
    ...Person
    conversationWithViewer {
      id
      unreadCount
      messages(after: $after) {
        edges {
          cursor
          node {
            ...Line
          }
        }
        pageInfo {
          ...More
        }
      }
    }
  }
}
    ${D}
${ra}
${A}`,tc=h`
    mutation SendMessage($input: SendMessageInput!) {
  payload: sendMessage(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,nc=h`
    mutation DeleteMessage($id: ID!) {
  payload: deleteMessage(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,rc=h`
    mutation MarkConversationRead($input: MarkConversationReadInput!) {
  payload: markConversationRead(input: $input) {
    conversation {
      id
      unreadCount
    }
    viewer {
      ...Unread
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ta}
${M}`,ic=h`
    subscription MessageReceived {
  messageReceived {
    id
  }
}
    `,ac=h`
    query AnyPlace {
  places(first: 1) {
    edges {
      cursor
      node {
        ...Place
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${E}
${A}`,oc=h`
    query Nearby($latitude: Float!, $longitude: Float!, $radiusMeters: Int!, $after: String) {
  nearbyPlaces(
    latitude: $latitude
    longitude: $longitude
    radiusMeters: $radiusMeters
    after: $after
  ) {
    edges {
      cursor
      distanceMeters
      node {
        ...Place
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${E}
${A}`,sc=h`
    query Place($id: ID!) {
  place(id: $id) {
    ...Place
  }
}
    ${E}`,cc=h`
    query Vouchers($id: ID!, $after: String) {
  serverTime
  place(id: $id) {
    id
    vouchers(after: $after) {
      edges {
        cursor
        node {
          ...Sale
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${aa}
${ia}
${A}`,lc=h`
    query Reviews($id: ID!, $after: String) {
  place(id: $id) {
    id
    reviews(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,uc=h`
    subscription VoucherChanged($id: ID!) {
  voucherChanged(id: $id) {
    ...Stock
  }
}
    ${ia}`,dc=h`
    mutation BuyVoucher($id: ID!) {
  payload: buyVoucher(input: {id: $id}) {
    voucher {
      ...Stock
    }
    wallet {
      ...Balance
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${ia}
${sa}
${M}`,fc=h`
    query Streak {
  serverTime
  viewer {
    ...Streak
  }
}
    ${oa}`,pc=h`
    query CheckInDays($year: Int!, $month: Int!) {
  viewer {
    id
    checkInDays(year: $year, month: $month)
  }
}
    `,mc=h`
    mutation CheckIn {
  payload: checkIn {
    viewer {
      ...Streak
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${oa}
${M}`,hc=h`
    query Reports($status: ReportStatus!, $after: String) {
  reports(status: $status, after: $after) {
    edges {
      cursor
      node {
        id
        status
        text
        createdAt
        complaintCount
        subject {
          __typename
          id
        }
        user {
          ...Person
        }
        resolvedBy {
          id
          displayName
        }
        complaints {
          reason
          note
          reporter {
            id
            displayName
          }
        }
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${D}
${A}`,gc=h`
    mutation ResolveReport($input: ResolveReportInput!) {
  payload: resolveReport(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_c=h`
    query Users($role: Role, $isSuspended: Boolean, $after: String) {
  users(role: $role, isSuspended: $isSuspended, after: $after) {
    edges {
      cursor
      node {
        ...Standing
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${k}
${O}
${D}
${A}`,el=h`
    query Pinned($after: String) {
  pinnedPosts(after: $after) {
    ...PostPage
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,tl=h`
    query Words($allowed: Boolean!, $after: String) {
  sensitiveWords(allowed: $allowed, first: 100, after: $after) {
    nodes
    pageInfo {
      ...More
    }
  }
}
    ${A}`,nl=h`
    query ModerationLog($after: String) {
  moderationLog(after: $after) {
    edges {
      cursor
      node {
        id
        action
        detail
        removedText
        createdAt
        actor {
          ...Person
        }
        user {
          id
          username
        }
        subject {
          __typename
          id
        }
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${D}
${A}`,rl=h`
    mutation AddWords($input: SensitiveWordsInput!) {
  payload: addSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,il=h`
    mutation RemoveWords($input: SensitiveWordsInput!) {
  payload: removeSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,al=h`
    mutation Pin($id: ID!) {
  payload: pinPost(input: {id: $id}) {
    post {
      id
      isPinned
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ol=h`
    mutation Unpin($id: ID!) {
  payload: unpinPost(input: {id: $id}) {
    post {
      id
      isPinned
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,sl=h`
    mutation Feature($id: ID!) {
  payload: featurePost(input: {id: $id}) {
    post {
      id
      isFeatured
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,cl=h`
    mutation Unfeature($id: ID!) {
  payload: unfeaturePost(input: {id: $id}) {
    post {
      id
      isFeatured
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ll=h`
    mutation RemoveContent($input: RemoveContentInput!) {
  payload: removeContent(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ul=h`
    mutation Suspend($input: SuspensionInput!) {
  payload: suspendUser(input: $input) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,dl=h`
    mutation Unsuspend($input: SuspensionInput!) {
  payload: unsuspendUser(input: $input) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,fl=h`
    mutation SetRole($input: SetRoleInput!) {
  payload: setRole(input: $input) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,pl=h`
    query Packet($id: ID!) {
  serverTime
  redPacket(id: $id) {
    ...PacketState
    greeting
    split
    audience
    totalAmount
    shareCount
    startsAt
    expiresAt
    seedHash
    sender {
      ...Person
    }
  }
}
    ${m}
${D}`,ml=h`
    query Claims($id: ID!, $after: String) {
  redPacket(id: $id) {
    id
    claims(first: 100, after: $after) {
      edges {
        cursor
        node {
          id
          amount
          position
          claimedAt
          user {
            ...Person
          }
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${D}
${A}`,hl=h`
    subscription PacketChanged($id: ID!) {
  redPacketChanged(id: $id) {
    ...PacketState
  }
}
    ${m}`,gl=h`
    mutation SendPacket($input: SendRedPacketInput!) {
  payload: sendRedPacket(input: $input) {
    redPacket {
      id
    }
    wallet {
      ...Balance
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${sa}
${M}`,_l=h`
    mutation Claim($id: ID!) {
  payload: claimRedPacket(input: {id: $id}) {
    redPacket {
      ...PacketState
    }
    wallet {
      ...Balance
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${m}
${sa}
${M}`,eu=h`
    query Balance {
  viewer {
    id
    wallet {
      ...Balance
    }
  }
}
    ${sa}`,tu=h`
    query Entries($after: String) {
  viewer {
    id
    wallet {
      id
      entries(after: $after) {
        edges {
          cursor
          node {
            id
            kind
            amount
            balanceAfter
            createdAt
            redPacket {
              id
            }
          }
        }
        pageInfo {
          ...More
        }
      }
    }
  }
}
    ${A}`,nu=h`
    query Orders($after: String) {
  viewer {
    id
    voucherOrders(after: $after) {
      edges {
        cursor
        node {
          id
          code
          redeemedAt
          refundedAt
          voucher {
            id
            name
            faceValue
            place {
              id
              name
            }
          }
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${A}`,ru=h`
    query Profile($username: String!) {
  user(username: $username) {
    ...Standing
    likesReceived
  }
}
    ${k}
${O}
${D}`,iu=h`
    query UserPosts($username: String!, $after: String) {
  user(username: $username) {
    id
    posts(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,au=h`
    query UserComments($username: String!, $after: String) {
  user(username: $username) {
    id
    comments(after: $after) {
      edges {
        cursor
        node {
          id
          body
          createdAt
        }
      }
      pageInfo {
        ...More
      }
    }
  }
}
    ${A}`,ou=h`
    query Followers($username: String!, $after: String) {
  user(username: $username) {
    id
    people: followers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,su=h`
    query Following($username: String!, $after: String) {
  user(username: $username) {
    id
    people: following(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,cu=h`
    query InCommon($username: String!, $after: String) {
  user(username: $username) {
    id
    people: commonFollowing(after: $after) {
      ...PeoplePage
    }
  }
}
    ${j}
${O}
${D}
${A}`,lu=h`
    query FindUsers($prefix: String!, $after: String) {
  findUsers(prefix: $prefix, after: $after) {
    edges {
      cursor
      node {
        ...Standing
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${k}
${O}
${D}
${A}`,uu=h`
    query SuggestUsers($prefix: String!) {
  findUsers(prefix: $prefix, first: 5) {
    nodes {
      id
      username
      displayName
    }
  }
}
    `,du=h`
    mutation Follow($id: ID!) {
  payload: follow(input: {id: $id}) {
    ...Followed
  }
}
    ${ca}
${M}`,fu=h`
    mutation Unfollow($id: ID!) {
  payload: unfollow(input: {id: $id}) {
    ...Followed
  }
}
    ${ca}
${M}`,pu=h`
    mutation ApproveFollower($id: ID!) {
  payload: approveFollower(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,mu=h`
    mutation RemoveFollower($id: ID!) {
  payload: removeFollower(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,hu=h`
    mutation Block($id: ID!) {
  payload: block(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,gu=h`
    mutation Unblock($id: ID!) {
  payload: unblock(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,_u=h`
    mutation Mute($id: ID!) {
  payload: mute(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,ed=h`
    mutation Unmute($id: ID!) {
  payload: unmute(input: {id: $id}) {
    user {
      ...Standing
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${k}
${O}
${D}
${M}`,td=h`
    mutation Report($input: ReportInput!) {
  payload: report(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,nd=h`
    query CountView($id: ID!) {
  post(id: $id) {
    id
  }
}
    `,rd=h`
    query Thread($id: ID!) {
  nodes(ids: [$id]) {
    __typename
    ...PostCard
  }
}
    ${L}
${N}
${P}
${F}
${D}
${m}`,id=h`
    query Comments($id: ID!, $order: CommentOrder!, $after: String) {
  nodes(ids: [$id]) {
    __typename
    id
    ... on Post {
      comments(order: $order, after: $after) {
        edges {
          cursor
          node {
            ...TopComment
          }
        }
        pageInfo {
          ...More
        }
      }
    }
  }
}
    ${da}
${la}
${N}
${P}
${F}
${D}
${ua}
${A}`,ad=h`
    query CommentInContext($id: ID!) {
  nodes(ids: [$id]) {
    __typename
    ... on Comment {
      ...TopComment
      parent {
        ...TopComment
      }
      post {
        ...PostCard
      }
    }
  }
}
    ${da}
${la}
${N}
${P}
${F}
${D}
${ua}
${A}
${L}
${m}`,od=h`
    query MoreReplies($id: ID!, $after: String) {
  node(id: $id) {
    id
    ... on Comment {
      replies(after: $after) {
        ...ReplyPage
      }
    }
  }
}
    ${ua}
${la}
${N}
${P}
${F}
${D}
${A}`,sd=h`
    mutation CreateComment($input: CreateCommentInput!) {
  payload: createComment(input: $input) {
    comment {
      ...TopComment
      parent {
        id
      }
      post {
        id
        commentCount
      }
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${da}
${la}
${N}
${P}
${F}
${D}
${ua}
${A}
${M}`,cd=h`
    mutation UpdateComment($input: UpdateCommentInput!) {
  payload: updateComment(input: $input) {
    comment {
      ...Remark
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${la}
${N}
${P}
${F}
${D}
${M}`,ld=h`
    mutation DeleteComment($id: ID!) {
  payload: deleteComment(input: {id: $id}) {
    deletedId
    comment {
      ...Remark
    }
    post {
      id
      commentCount
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${la}
${N}
${P}
${F}
${D}
${M}`,ud=h`
    query Feed($after: String) {
  viewer {
    id
    feed(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,dd=h`
    query Posts($order: PostOrder!, $after: String) {
  posts(order: $order, after: $after) {
    ...PostPage
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,fd=h`
    query Featured($after: String) {
  featuredPosts(after: $after) {
    ...PostPage
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,pd=h`
    query Bookmarks($after: String) {
  viewer {
    id
    list: bookmarks(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,md=h`
    query LikedPosts($after: String) {
  viewer {
    id
    list: likedPosts(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,hd=h`
    query FollowedPosts($after: String) {
  viewer {
    id
    list: followedPosts(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,gd=h`
    query Search($query: String!, $order: SearchOrder!, $after: String) {
  searchPosts(query: $query, order: $order, after: $after) {
    edges {
      cursor
      title {
        text
        isMatch
      }
      snippet {
        text
        isMatch
      }
      node {
        ...PostCard
      }
    }
    pageInfo {
      ...More
    }
  }
}
    ${L}
${N}
${P}
${F}
${D}
${m}
${A}`,_d=h`
    query Likers($id: ID!, $after: String) {
  nodes(ids: [$id]) {
    id
    ... on Likeable {
      likers(after: $after) {
        ...PeoplePage
      }
    }
  }
}
    ${j}
${O}
${D}
${A}`,ef=h`
    query Reactors($id: ID!, $after: String) {
  nodes(ids: [$id]) {
    ... on Likeable {
      reactions {
        emoji
        users(after: $after) {
          nodes {
            ...Person
          }
          pageInfo {
            ...More
          }
        }
      }
    }
  }
}
    ${D}
${A}`,tf=h`
    mutation CreatePost($input: CreatePostInput!) {
  payload: createPost(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,nf=h`
    mutation UpdatePost($input: UpdatePostInput!) {
  payload: updatePost(input: $input) {
    post {
      ...PostCard
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${L}
${N}
${P}
${F}
${D}
${m}
${M}`,rf=h`
    mutation DeletePost($id: ID!) {
  payload: deletePost(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,af=h`
    mutation Bookmark($id: ID!) {
  payload: bookmark(input: {id: $id}) {
    post {
      id
      isBookmarked
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,of=h`
    mutation Unbookmark($id: ID!) {
  payload: unbookmark(input: {id: $id}) {
    post {
      id
      isBookmarked
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,sf=h`
    mutation Like($id: ID!) {
  payload: like(input: {id: $id}) {
    likeable {
      ...Heart
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${P}
${M}`,cf=h`
    mutation Unlike($id: ID!) {
  payload: unlike(input: {id: $id}) {
    likeable {
      ...Heart
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${P}
${M}`,lf=h`
    mutation React($input: ReactionInput!) {
  payload: react(input: $input) {
    likeable {
      ...Reactions
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${F}
${M}`,uf=h`
    mutation Unreact($input: ReactionInput!) {
  payload: unreact(input: $input) {
    likeable {
      ...Reactions
    }
    userErrors {
      ...Refusal
    }
  }
}
    ${F}
${M}`,df=h`
    subscription Hearts($ids: [ID!]!) {
  likeCountChanged(ids: $ids) {
    ...Heart
  }
}
    ${P}`,ff=h`
    subscription ReactionsChanged($ids: [ID!]!) {
  reactionsChanged(ids: $ids) {
    ...Reactions
  }
}
    ${F}`,pf=h`
    query Tags {
  trendingTags(first: 20) {
    id
    name
  }
  viewer {
    id
    followedTags {
      id
      name
    }
  }
}
    `,mf=h`
    query Tag($name: String!, $after: String) {
  tag(name: $name) {
    id
    name
    isFollowing
    followerCount
    posts(after: $after) {
      ...PostPage
    }
  }
}
    ${R}
${L}
${N}
${P}
${F}
${D}
${m}
${A}`,hf={Followable:[`Post`,`Tag`,`User`],Likeable:[`Comment`,`Post`],Node:[`Comment`,`Conversation`,`Message`,`Notification`,`Place`,`Post`,`RedPacket`,`Report`,`Tag`,`User`,`Voucher`,`VoucherOrder`,`Wallet`]},gf={Comment:{fields:{replies:v(),likers:v([`order`])}},Complaint:{merge:!0},Conversation:{fields:{messages:v()}},LedgerTotals:{merge:!0},Place:{fields:{reviews:v(),vouchers:v([`onSale`])}},Post:{fields:{comments:v([`order`]),followers:v(),likers:v([`order`])}},Query:{fields:{findUsers:v([`prefix`]),pinnedPosts:v(),featuredPosts:v(),moderationLog:v(),users:v([`role`,`isSuspended`]),places:v([`category`,`name`]),nearbyPlaces:v([`latitude`,`longitude`,`radiusMeters`,`category`]),posts:v([`order`]),reports:v([`status`]),searchPosts:v([`query`,`order`]),ledgerEntries:v([`from`,`to`,`kind`])}},Reaction:{fields:{users:v()}},RedPacket:{fields:{claims:v()}},Relationship:{merge:!0},Site:{merge:!0},Tag:{fields:{posts:v(),followers:v()}},TextFragment:{merge:!0},TextPart:{merge:!0},Traffic:{merge:!0},TrafficDay:{merge:!0},User:{fields:{comments:v(),followers:v(),following:v(),commonFollowing:v(),posts:v()}},Viewer:{fields:{blockedUsers:v(),bookmarks:v(),feed:v(),followedPosts:v(),likedPosts:v(),conversations:v(),mutedUsers:v(),notifications:v([`kind`]),sessions:v(),followRequests:v(),voucherOrders:v()}},Voucher:{fields:{orders:v()}},Wallet:{fields:{entries:v()}}};function _f(e){let t=e.merge;return{...e,merge(e,n,r){let i=t(e,n,r),a=e?.edges.findIndex(({cursor:e})=>e===i.edges.at(-1)?.cursor)??-1;return e&&a>=0?{...e,edges:[...i.edges,...e.edges.slice(a+1)]}:i}}}var ep=new r({possibleTypes:hf,typePolicies:{...gf,Conversation:{fields:{messages:_f(gf.Conversation.fields.messages)}},Wallet:{fields:{entries:_f(gf.Wallet.fields.entries)}}}}),tp={likeVersion:P,reactionVersion:F},np={Post:tp,Comment:tp,RedPacket:{version:m},Voucher:{version:ia},Wallet:{version:sa}};function rp(e){if(typeof e==`object`&&e){Object.values(e).forEach(rp);for(let[t,n]of Object.entries(np[String(e.__typename)]??{})){let r=t in e&&ep.readFragment({id:`${e.__typename}:${e.id}`,fragment:n});r&&Number(r[t])>Number(e[t])&&Object.assign(e,r)}}}var ip=new me((e,t)=>t(e).pipe(rt(({data:e})=>rp(e)))),ap=100,op=0,sp=new me((e,t)=>t(e).pipe(rt(({data:e})=>{typeof e?.serverTime==`string`&&(op=Date.parse(e.serverTime)-Date.now())})));function cp(e){let t=setInterval(e,ap);return()=>clearInterval(t)}function lp(e){return y.useSyncExternalStore(cp,()=>e(Date.now()+op))}function up(e){return lp(t=>e?Math.max(0,Math.ceil((Date.parse(e)-t)/1e3)):0)}var dp=new URL(`graphql`,location.href).href,fp=2e4,pp=5e3,mp=new Set([`Site`,`Notifications`,`Conversations`,`Conversation`,`Balance`,`Entries`,`Streak`]),hp=ae(!1);function gp(){z.refetchQueries({include:`active`,onQueryUpdated:e=>mp.has(e.queryName??``)||!!e.getCurrentResult().error}).catch(()=>{})}var _p=dt({url:dp.replace(/^http/,`ws`),connectionParams:si,lazy:!1,retryAttempts:1/0,shouldRetry:()=>!0,retryWait:e=>new Promise(t=>setTimeout(t,Math.min(500*2**e,5e3)*(.5+Math.random()))),on:{closed:e=>e.code===ft.Forbidden?fi():hp(!0),connected:()=>{hp()&&setTimeout(gp),hp(!1)}}}),em=new me((e,t)=>t(e).pipe(it({delay:pp}))),z=new ue({cache:ep,link:me.from([ip,sp,new mt(({error:e})=>{u.is(e)&&e.errors[0]?.extensions?.code===`UNAUTHENTICATED`&&fi()}),me.split(({operationType:e})=>e===`subscription`,em.concat(new pt(_p)),new ce({uri:dp,headers:si,fetch:(e,t)=>fetch(e,{...t,signal:AbortSignal.any([AbortSignal.timeout(fp),...t?.signal?[t.signal]:[]])})}))])}),tm=new Intl.NumberFormat(x,{notation:`compact`}).format;function B(e){return new Date(e).toLocaleString(x,{dateStyle:`medium`,timeStyle:`short`})}function nm(e,t){return new Date(e).toLocaleDateString(x,{...t,timeZone:`UTC`})}function rm(e,t){return new Date(Date.parse(e)+t*864e5).toISOString().slice(0,10)}function im(e){let t=new Date(e*1e3).toISOString().slice(11,19);return e<86400?t:S(`{days}d {clock}`,{days:Math.floor(e/86400),clock:t})}function am(e){let[t,n,r]=e<1e3?[e,`meter`,0]:[e/1e3,`kilometer`,1];return t.toLocaleString(x,{style:`unit`,unit:n,maximumFractionDigits:r})}var om={ALREADY_REDEEMED:`This voucher has been used already.`,CAPTCHA_REQUIRED:`Type the digits in the picture.`,EXPIRED:`It is over.`,IDEMPOTENCY_CONFLICT:`An earlier attempt went through. Check it before you send again.`,INSUFFICIENT_FUNDS:`Your wallet holds too little.`,NOT_ACTIVATED:`Confirm your email address first, under Account.`,NOT_FOUND:`This is not here, or no longer.`,NOT_STARTED:`It has not started yet.`,SOLD_OUT:`None are left.`,BLANK:`This can't be empty.`,TOO_SHORT:`Too short. It needs at least {min} characters.`,TOO_LONG:`Too long. The limit is {max} characters.`,TOO_MANY:`Too many. The limit is {max}.`,OUT_OF_RANGE:`It must be from {min} to {max}.`,BAD_CHARACTERS:`It holds characters that can't be saved.`,BAD_URL:`That is not a web address that can be used here.`,BAD_AMOUNT:`The amount is zero, or too large.`,BAD_TIME:`That time can't be used.`,IN_THE_PAST:`That time has passed.`,TOO_FAR_AHEAD:`It must be within {max} days from now.`,ENDS_BEFORE_START:`The end must be after the start.`,CONFLICTING_INPUT:`Those choices don't go together.`,IN_USE:`That is in use already.`,WRONG_LOGIN:`The username or the password is wrong.`,WRONG_PASSWORD:`That is not your password.`,PASSWORD_NEEDED:`Type your password to confirm.`,WRONG_CODE:`The code is wrong, or too old.`,WRONG_CAPTCHA:`Those were not the digits. Here is a new picture.`,CREDENTIALS_CHANGED:`Your password or address has just been changed. Try again.`,DEAD_LINK:`This link is incomplete, used up or too old. Ask for a new one.`,USERNAME_TAKEN:`That name is taken.`,USERNAME_CHARACTERS:`Use only letters and digits, with _ . or - between them.`,USERNAME_IS_PHONE:`A phone number can't be a username.`,USERNAME_WORD:`It holds a word that is not allowed here.`,RENAMED_RECENTLY:`You can change it again after {until}.`,BAD_EMAIL:`Type one address, such as name@example.com.`,EMAIL_TAKEN:`Another account has confirmed that address.`,MAILBOX_BARRED:`That mailbox belongs to a suspended account.`,BAD_PHONE:`That is not a valid number. Try it with + and the country code.`,NOT_MOBILE:`That is not a mobile number.`,REGISTRATION_CLOSED:`This site takes no new members.`,MANAGED_ACCOUNT:`Your password and address are kept by the app that you signed in with.`,SUSPENDED:`This account is suspended.`,SUSPENDED_UNTIL:`This account is suspended until {until}.`,ACCOUNT_DELETED:`That account has been deleted.`,OPEN_PACKET:`A red packet of yours is still open. Wait until it is empty or over.`,BALANCE_LEFT:`Your wallet still holds money. Spend it, or give it up.`,ONESELF:`You can't do that to yourself.`,BLOCKED:`One of you has blocked the other.`,NOT_YOURS:`That is someone else's.`,APPROVAL_NEEDED:`This person approves their followers.`,LIST_FULL:`You have reached the limit of {max}. Remove some first.`,OTHERS_LIST_FULL:`That person follows too many people already.`,POSTING_CLOSED:`Only the site itself posts here.`,UNKNOWN_EMOJI:`This site does not offer that emoji.`,OUTRANKED:`That takes a higher role than theirs.`,ALREADY_RESOLVED:`Another moderator has decided otherwise.`,REMOVED_BY_MODERATOR:`A moderator has removed it.`,HAS_IMAGES:`A post with images can't change its author.`,FILE_TOO_LARGE:`The file is too large. The limit is {max} bytes.`,IMAGE_FORMAT:`That is not a JPEG, PNG, GIF or WebP image.`,IMAGE_HEIC:`HEIC images can't be read. Save it as a JPEG.`,IMAGE_DAMAGED:`The image is damaged or incomplete.`,IMAGE_TOO_LARGE:`The image has too many pixels or frames. Save a smaller one.`,UPLOAD_GONE:`An image has expired. Remove it, and add it again.`,TOO_MANY_UPLOADS:`You have {max} unused images. Use some, or wait a day.`,TOO_LITTLE_FOR_SHARES:`That is too little for so many shares.`,UNEVEN_SHARES:`That does not divide into equal shares.`,MORE_SHARES_THAN_RECIPIENTS:`There are more shares than people.`,FOLLOWERS_ONLY:`It is for followers.`,RECIPIENTS_ONLY:`It is for the people whom it names.`,WALLET_FULL:`The wallet can't hold any more.`,REFUNDED:`This voucher has been refunded.`},sm={BAD_USER_INPUT:`That value can't be used.`,FORBIDDEN:`Your account may not do this.`,RATE_LIMITED:`That is too many for now. Try again {wait}.`,UNAUTHENTICATED:`Sign in first.`,UNAVAILABLE:`The server is not answering. Try again.`},cm=class extends Error{cause;constructor(e,t=``){super(t),this.cause=e}};function lm(e){return e instanceof cm?e.cause:u.is(e)?{code:`INTERNAL`,...e.errors[0]?.extensions}:{code:`UNAVAILABLE`}}function V(e){if(e instanceof cm&&e.message)return e.message;let{code:t,reason:n=t,min:r,max:i,until:a,retryAfterSeconds:o=1}=lm(e);return S(om[n]??sm[t]??`Something went wrong. Try again.`,{min:r??``,max:i??``,until:a?B(a):``,wait:function(e){let[t,n]=e<60?[1,`second`]:e<7200?[60,`minute`]:[3600,`hour`];return new Intl.RelativeTimeFormat(x).format(Math.ceil(e/t),n)}(o)})}var um=new Map;async function dm(e,t=()=>!0){for(let t of e)um.delete(t);let n=e.map(e=>s(e)?.name?.value),r=[...z.getObservableQueries(`active`)].filter(e=>n.includes(e.queryName)&&t(e.variables));await Promise.allSettled(r.map(e=>e.refetch()))}async function p(e,t,n=[]){let{data:r}=await z.mutate({mutation:e,variables:t}),i=r?.payload,[a]=i.userErrors;if(a)throw new cm(a);return await dm(n),i}var U=ut(),fm=y.createContext(C);function pm(){let e=lr(),{pathname:t,search:n}=o();return w?void 0:()=>e(`/sign-in`,{state:t+n})}function mm(e){return e.detail>1}function hm(e){let[t,n]=y.useState(!1),r=y.useRef(!1);return[t,async function(t){r.current||(r.current=!0,n(!0),await t().catch(e),r.current=!1,n(!1))}]}function W({action:e,needsUser:t,asks:n,...r}){let i=y.use(fm),[a,o]=hm(e=>i(V(e))),s=pm();return U.jsx(`button`,{type:`button`,"aria-busy":a,onClick:function(r){t&&s?s():mm(r)||n&&!confirm(n)||o(e)},...r})}function gm({of:e,submit:t,label:n,className:r=`card stack`,tools:i,waiting:a,children:o}){let s=y.useRef(null),[c,l]=y.useState(``),[u,G]=hm(e=>l(function(e,t){let n=e?.elements.namedItem(lm(t).field??``);n?.setAttribute(`aria-invalid`,`true`),n?.focus();let r=n?.labels?.[0]?.textContent;return r?S(`{what}: {cause}`,{what:r,cause:V(t)}):V(t)}(s.current,e)));async function f(){l(``),s.current?.querySelector(`[aria-invalid]`)?.removeAttribute(`aria-invalid`),await e.send(t)}return U.jsxs(`form`,{ref:s,className:r,onKeyDown:_m,onSubmit:e=>{e.preventDefault(),a||G(f)},children:[o,c&&U.jsx(`p`,{className:`failure text`,role:`alert`,children:c}),e.isUnsure&&!u&&U.jsx(`p`,{className:`muted`,children:S(`This may have gone through. Sending it again within a day won't make a second one.`)}),U.jsxs(`div`,{className:`row wrap`,children:[i,U.jsx(`button`,{type:`submit`,className:i?`primary end`:`primary grow`,"aria-busy":u||a,onClick:e=>mm(e)&&e.preventDefault(),children:n})]})]})}function _m(e){e.key===`Enter`&&(e.ctrlKey||e.metaKey)&&e.currentTarget.requestSubmit()}function d({label:e,hint:t,onValue:n,...r}){let i=y.useId();return U.jsxs(`div`,{className:`field`,children:[U.jsx(`label`,{htmlFor:i,children:e}),U.jsx(`input`,{id:i,"aria-describedby":t&&`${i}-hint`,onChange:e=>n(e.currentTarget.value),...r}),t&&U.jsx(`small`,{id:`${i}-hint`,children:t})]})}function eh({label:e,onValue:t,...n}){let r=y.useId();return U.jsxs(`div`,{className:`field`,children:[U.jsx(`label`,{htmlFor:r,children:e}),U.jsx(`textarea`,{id:r,onChange:e=>t(e.currentTarget.value),...n})]})}function th({label:e,options:t,compact:n,onValue:r,...i}){let a=y.useId();return U.jsxs(`div`,{className:n?`compact`:`field`,children:[U.jsx(`label`,{htmlFor:a,className:n?`unseen`:``,children:e}),U.jsx(`select`,{id:a,onChange:e=>r(e.currentTarget.value),...i,children:Object.entries(t).map(([e,t])=>U.jsx(`option`,{value:e,children:t},e))})]})}function nh({label:e,value:t,onValue:n,...r}){return U.jsxs(`label`,{className:`row`,children:[U.jsx(`input`,{type:`checkbox`,checked:t,onChange:e=>n(e.currentTarget.checked),...r}),e]})}function rh(e){return e?new Date(e).toISOString():null}function K({title:e,aside:t,children:n}){return U.jsxs(U.Fragment,{children:[U.jsx(`title`,{children:`${e} · ${S(`Renao`)}`}),U.jsxs(`div`,{className:`row heading`,children:[U.jsx(`h1`,{className:`grow text`,children:e}),t]}),n]})}function ih({tabs:e}){return U.jsx(`nav`,{className:`tabs`,"aria-label":S(`Lists`),children:Object.entries(e).map(([e,t])=>t&&U.jsx(_t,{to:e,end:!0,children:t},e))})}var ah=`renao.draft.`,oh=new Map;function sh(e){return JSON.parse(localStorage.getItem(e)??`{}`)}function ch(e){let t=T().viewer?.id,{get:n,set:r,watch:i}=y.useMemo(()=>function(e){let t=e&&oh.get(e)||new ar(e&&sh(e).value);return e&&oh.set(e,t),{get:()=>t.value,set(n){t.next(n),e&&function(e,t){t===void 0?localStorage.removeItem(e):localStorage.setItem(e,JSON.stringify({value:t,savedAt:Date.now()}))}(e,n)},watch(e){let n=t.subscribe(e);return()=>n.unsubscribe()}}}(e&&`${ah}${t}.${e}`),[t,e]);return{value:y.useSyncExternalStore(i,n),get:n,set:r}}function lh(e=1/0){for(let t of Object.keys(localStorage))t.startsWith(ah)&&(sh(t).savedAt??0)<e&&localStorage.removeItem(t)}function uh(){return ot(ct(16))}lh(Date.now()-6048e5),addEventListener(`storage`,({key:e})=>e&&oh.get(e)?.next(sh(e).value));var dh=0;addEventListener(`beforeunload`,()=>{dh=Date.now()});function fh(e,t){let n=ch(t),r={...e,...n.value?.changes},i=()=>({...e,...n.get()?.changes}),a=e=>n.set({...n.get(),changes:{...n.get()?.changes,...e(i())}});return{values:r,isUnsure:!!t&&!!n.value?.key,bind:e=>({name:e,value:r[e],onValue:t=>a(()=>({[e]:t}))}),set:a,send:async function(t){let[r,a]=[i(),n.get()?.key],o=Date.now(),s=a??uh();n.set({...n.get(),key:s});try{await t(r,s)}catch(e){throw(lm(e).field===`idempotencyKey`||e instanceof cm&&!a)&&n.set({...n.get(),key:void 0}),e}if(dh>=o)return;let c=function(e,t,n){let r=Object.entries(n).filter(([e,n])=>n!==t[e]);return Object.fromEntries(r.map(([n,r])=>{let i=String(t[n]);return[n,n===`body`&&!e[n]&&r.startsWith(i)?r.slice(i.length):r]}))}(e,r,i());n.set(Object.keys(c).length>0?{changes:c}:void 0)}}}function ph(){let[e,t]=y.useState(null),[n,r]=y.useState(``);async function i(){t((await p(ss,{})).captcha),r(``)}return{guard:async function(r){try{let i=await r(e&&{id:e.id,answer:n});return t(null),i}catch(t){throw(e||lm(t).code===`CAPTCHA_REQUIRED`)&&await i(),t}},field:e&&U.jsxs(U.Fragment,{children:[U.jsxs(`div`,{className:`row wrap`,children:[U.jsx(`img`,{className:`captcha`,src:e.imageUrl,width:240,height:80,alt:S(`Five digits`)}),U.jsxs(W,{className:`quiet`,action:i,children:[U.jsx(cr,{}),` `,S(`Another picture`)]})]}),U.jsx(d,{label:S(`Five digits`),name:`captcha`,value:n,onValue:r,inputMode:`numeric`,autoComplete:`off`,required:!0})]})}}function mh({registering:e=!1}){let{site:t}=T(),n=o().state,r=fh({username:``,email:``,password:``}),i=ph(),a=S(e?`Register`:`Sign in`),s=(e,t)=>U.jsx(g,{className:`button quiet`,to:e,state:n,children:t});return U.jsxs(K,{title:a,children:[U.jsxs(gm,{of:r,submit:function({email:t,...r}){let a=n=>e?p(as,{input:{...r,captcha:n,email:t||null}}):p(is,{input:{...r,captcha:n}}),o=t&&S(`Open the link that we have mailed to {email}.`,{email:t});return di(async()=>(await i.guard(a)).token,n??(e?`/newest`:`/`),o)},label:a,children:[U.jsx(d,{label:S(`Username`),hint:e?void 0:S(`Your email address or phone number works too.`),...r.bind(`username`),autoComplete:`username`,autoCapitalize:`none`,required:!0}),e&&U.jsx(d,{label:S(`Email, if you like`),hint:S(`Without one, a forgotten password can't be reset.`),...r.bind(`email`),type:`email`,autoComplete:`email`}),U.jsx(d,{label:S(`Password`),hint:e?S(`At least 8 characters.`):void 0,...r.bind(`password`),type:`password`,autoComplete:e?`new-password`:`current-password`,required:!0}),i.field]}),e&&s(`/sign-in`,S(`Have an account? Sign in`)),!e&&t.isRegistrationOpen&&s(`/register`,S(`New here? Register`)),t.hasPhoneSignIn&&s(`/phone`,S(`Use a phone number`)),!e&&s(`/forgotten`,S(`Forgot your password?`))]})}function q(e,t,{keepPlace:n=!1}={}){let r=JSON.stringify(t),[i]=y.useState(_e()===`POP`&&n&&(um.get(e)?.has(r)??!1)),a=ee(e,{variables:t,refetchWritePolicy:`merge`,fetchPolicy:i?`cache-first`:`cache-and-network`,nextFetchPolicy:(e,{reason:t})=>t===`variables-changed`?`cache-and-network`:`cache-first`}),o=!a.loading&&!a.error;return y.useEffect(()=>{n&&o&&function(e,t){um.set(e,(um.get(e)??new Set).add(t))}(e,r)},[n,o,e,r]),a}function hh({children:e}){return U.jsxs(`div`,{className:`state`,children:[U.jsx(an,{}),U.jsx(`p`,{children:e})]})}function gh({error:e,retry:t}){return U.jsxs(`div`,{className:`state`,role:`alert`,children:[U.jsx(at,{}),U.jsx(`p`,{children:V(e)}),U.jsx(W,{action:t,children:S(`Try again`)})]})}function _h(){return U.jsx(`div`,{className:`state`,children:U.jsx(`div`,{className:`spinner`,role:`progressbar`,"aria-label":S(`Loading`)})})}function eg(){return U.jsx(K,{title:S(`Not found`),children:U.jsx(hh,{children:S(`This is not here, or no longer.`)})})}function J({result:e}){return e.loading?U.jsx(_h,{}):e.error?U.jsx(gh,{error:e.error,retry:()=>e.refetch()}):U.jsx(eg,{})}function Y(e,t){return y.lazy(async()=>({default:(await e())[t]}))}var tg=class extends y.Component{state={};static getDerivedStateFromError(e){return{error:e}}static getDerivedStateFromProps({attempt:e},t){return e===t.attempt?null:{attempt:e,error:void 0}}render(){return this.state.error?U.jsx(gh,{error:this.state.error,retry:async()=>location.reload()}):U.jsx(y.Suspense,{fallback:U.jsx(_h,{}),children:this.props.children})}},ng=ae(void 0);function rg(e,t){ng({id:(ng()?.id??0)+1,title:e,content:t})}function ig(e){ng(void 0),e&&C(e)}function ag(){let e=le(ng),t=y.useRef(null),n=o();return y.useEffect(()=>{n&&ig()},[n]),y.useEffect(()=>{if(!e)return t.current?.close();t.current?.showModal(),t.current?.querySelector(`h2`)?.focus()},[e]),U.jsx(`dialog`,{ref:t,className:`card`,closedby:`any`,"aria-label":e?.title,onClose:()=>t.current?.open||ig(),children:e&&U.jsx(og,{sheet:e},e.id)})}function og({sheet:e}){let[t,n]=y.useState(``);return U.jsxs(`div`,{className:`stack`,children:[U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow text`,tabIndex:-1,children:e.title}),U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":S(`Close`),onClick:()=>ig(),children:U.jsx(er,{})})]}),t&&U.jsx(`p`,{className:`failure text`,role:`alert`,children:t}),U.jsx(fm,{value:n,children:U.jsx(tg,{children:e.content})})]})}function sg({title:e,children:t}){return U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":S(`Options`),"aria-haspopup":`dialog`,onClick:()=>rg(e,U.jsx(`div`,{className:`menu`,children:t})),children:U.jsx(gn,{})})}function cg({icon:e,label:t,action:n,asks:r,done:i}){return U.jsxs(W,{className:`entry`,asks:r,action:()=>n().then(()=>ig(i??S(`Done.`))),children:[U.jsx(e,{}),` `,t]})}function lg({icon:e,label:t,className:n=`entry`,children:r}){return U.jsxs(`button`,{type:`button`,className:n,"aria-haspopup":`dialog`,onClick:()=>rg(t,r),children:[U.jsx(e,{}),` `,t]})}var ug=Y(()=>b(()=>import(`./PersonActions-17R14EGU.js`),__vite__mapDeps([0,1,2,3,4]),import.meta.url),`PersonActions`);function dg({user:e}){let{viewer:t}=T();return!t||t.user.id===e.id?null:U.jsx(sg,{title:e.displayName,children:U.jsx(ug,{username:e.username,inFull:!0})})}function fg(){let[e,t]=y.useState(!1);return[y.useCallback(e=>{let n=new IntersectionObserver(e=>t(!!e.at(-1)?.isIntersecting),{rootMargin:`50%`});return n.observe(e),()=>n.disconnect()},[]),e]}function X({result:e,of:t,empty:n,more:r,className:i=`card rows`,children:a}){if(!t)return U.jsx(J,{result:e});let{hasNextPage:o,endCursor:s}=t.pageInfo,c=s||null,l=!!e.error&&U.jsx(gh,{error:e.error,retry:()=>e.refetch()});if(t.edges.length===0&&!o)return l||n&&U.jsx(hh,{children:n});let u=new Map(t.edges.map(e=>[e.node.id,e]));return U.jsxs(U.Fragment,{children:[l,U.jsx(`ul`,{className:i,children:[...u].map(([e,t])=>U.jsx(`li`,{children:a(t.node,t)},e))}),o&&r&&U.jsx(W,{action:()=>e.fetchMore({variables:{after:c}}),children:r}),o&&!r&&U.jsx(pg,{after:c,fetchMore:e.fetchMore},s)]})}function pg({after:e,fetchMore:t}){let[n,r]=fg(),[i,a]=y.useState(),o=y.useCallback(()=>t({variables:{after:e}}).catch(a),[e,t]);return y.useEffect(()=>{r&&o()},[r,o]),U.jsx(`div`,{ref:n,children:i?U.jsx(gh,{error:i,retry:o}):U.jsx(_h,{})})}function Z({at:e}){return U.jsx(`time`,{className:`muted`,dateTime:e,title:B(e),children:function(e){let t=Math.floor((Date.now()-Date.parse(e))/6e4),n=new Intl.RelativeTimeFormat(x,{style:`narrow`});return t<1?S(`just now`):t<60?n.format(-t,`minute`):t<1440?n.format(-Math.floor(t/60),`hour`):new Date(e).toLocaleDateString(x,{dateStyle:`medium`})}(e)})}function mg(e){let t=new AbortController;for(let n of[`visibilitychange`,`focus`,`blur`])addEventListener(n,e,{capture:!0,signal:t.signal});return()=>t.abort()}function hg(e){return`/tag/${encodeURIComponent(e)}`}function gg(e){return e.map(({text:e})=>e).join(``)}function _g({url:e,children:t}){return U.jsx(`a`,{className:`link`,href:e,target:`_blank`,rel:`noreferrer nofollow ugc`,children:t})}function e_({parts:e}){let t=0;return e.map(({text:e,url:n,user:r,tag:i})=>{t+=e.length;let a=r&&`/user/${r.username}`||i&&hg(i.name);return n?U.jsx(_g,{url:n,children:e},t):a?U.jsx(g,{className:`link`,to:a,children:e},t):e})}var t_=5,n_=/(?<![\w/])([@＠#＃])([\p{L}\p{M}\p{N}_.-]{0,64})$/u;function r_(e){return e.normalize(`NFKC`).toLowerCase()}function i_({prompt:e,value:t,onValue:n,isChat:r,...i}){let a=y.useId(),o=y.useRef(null),[s,c]=y.useState(0),[l,u]=y.useState(0),{start:G,suggestions:f}=function(e){let t=n_.exec(e),[n,r]=[t?.[1]?.normalize(`NFKC`),t?.[2]??``],i=ee(uu,n===`@`&&r?{variables:{prefix:r},fetchPolicy:`no-cache`}:sn).data,a=ee(pf,n===`#`?{fetchPolicy:`cache-and-network`}:sn).data,o=[];return n===`@`&&r&&i?o=i.findUsers.nodes.map(e=>({text:`@${e.username}`,detail:e.displayName})):n===`#`&&a&&(o=[...new Set([...a.viewer?.followedTags??[],...a.trendingTags].map(({name:e})=>e))].filter(e=>r_(e).startsWith(r_(r))).map(e=>({text:`#${e}`}))),{start:t?.index??0,suggestions:o.slice(0,t_)}}(r?``:t.slice(0,s)),H=f[l];function I({text:e}){o.current?.setRangeText(`${e} `,G,s,`end`),n(o.current?.value??t),c(0)}return U.jsxs(`div`,{className:`text-box`,children:[U.jsx(`textarea`,{ref:o,"aria-label":e,placeholder:e,enterKeyHint:r?`send`:void 0,"aria-autocomplete":r?void 0:`list`,"aria-controls":H&&a,"aria-activedescendant":H&&`${a}-${l}`,value:t,onChange:({currentTarget:e})=>{n(e.value),c(e.selectionStart),u(0)},onSelect:({currentTarget:e})=>c(t=>t===e.selectionStart?t:0),onBlur:()=>c(0),onKeyDown:function(e){if(e.nativeEvent.isComposing||e.keyCode===229||e.shiftKey||e.ctrlKey||e.metaKey)return;let t=e=>u((l+e+f.length)%f.length),n=H?{ArrowDown:()=>t(1),ArrowUp:()=>t(-1),Enter:()=>I(H),Tab:()=>I(H),Escape:()=>c(0)}:{Enter:r?()=>o.current?.form?.requestSubmit():void 0};n[e.key]&&e.preventDefault(),n[e.key]?.()},...i}),H&&U.jsx(`div`,{id:a,className:`suggestions`,role:`listbox`,"aria-label":S(`Suggestions`),children:f.map((e,t)=>U.jsxs(`button`,{id:`${a}-${t}`,type:`button`,role:`option`,className:`entry`,tabIndex:-1,"aria-selected":t===l,onMouseDown:e=>e.preventDefault(),onClick:()=>I(e),children:[U.jsx(`b`,{className:`clip`,children:e.text}),` `,U.jsx(`span`,{className:`muted clip`,children:e.detail})]},e.text))})]})}var a_={body:``,queue:[]},o_=new Set;function s_({draftName:e,send:t,onEmptied:n,...r}){let i=function(e,t,n){let r=ch(e),i=y.useRef(!1);function a(e){let t=r.get()??a_,n={...t,...e(t)};r.set(n.body||n.queue.length>0?n:void 0)}let o=e=>a(({queue:t})=>({queue:t.filter(t=>t.key!==e)})),s=(e,t)=>a(({queue:n})=>({queue:n.map(n=>n.key===e?{...n,...t}:n)}));async function c({key:e,body:a,queuedAt:c}){if(Date.now()-c>828e5)return s(e,{failure:S(`This has waited for a day. Check that it did not arrive.`),isUnsure:!1});try{await t(a,e),o(e),r.get()||n?.()}catch(t){let{code:n,field:r}=lm(t);if(r===`idempotencyKey`)return o(e);s(e,{failure:V(t),isUnsure:n===`UNAVAILABLE`||n===`INTERNAL`}),i.current||C(S(`What you wrote is waiting where you left it. {cause}`,{cause:V(t)}))}}async function l(){if(!o_.has(e)){o_.add(e);for(let e=r.get()?.queue[0];e&&!e.failure;e=r.get()?.queue[0])await c(e);o_.delete(e)}}let u=y.useEffectEvent(()=>{let e=r.get()?.queue[0];e?.isUnsure&&s(e.key,{failure:void 0}),l()});y.useEffect(()=>(i.current=!0,u(),()=>{i.current=!1}),[]);function G(e){e(),l()}return{...r.value??a_,type:e=>a(()=>({body:e})),enqueue:()=>G(()=>a(({body:e,queue:t})=>e.trim()&&t.length<20?{body:``,queue:[...t,{key:uh(),body:e,queuedAt:Date.now()}]}:{})),retry:({key:e,isUnsure:t,queuedAt:n})=>G(()=>s(e,{failure:void 0,queuedAt:t?n:Date.now()})),takeBack:e=>G(()=>{a(({body:t})=>({body:t?`${e.body}
${t}`:e.body})),o(e.key)})}}(e,t,n);return U.jsxs(`form`,{className:`inline`,onKeyDown:_m,onSubmit:e=>{e.preventDefault(),i.enqueue()},children:[i.queue.map(e=>U.jsxs(`div`,{className:`row wrap queued`,"aria-busy":!e.failure,children:[U.jsx(`span`,{className:`grow clip`,children:e.body}),e.failure?U.jsxs(U.Fragment,{children:[U.jsx(`button`,{type:`button`,onClick:()=>i.retry(e),children:S(`Try again`)}),!e.isUnsure&&U.jsx(`button`,{type:`button`,onClick:()=>i.takeBack(e),children:S(`Edit`)}),U.jsx(`p`,{className:`failure`,role:`alert`,children:e.failure})]}):U.jsx(`span`,{className:`muted`,children:S(`Sending…`)})]},e.key)),U.jsx(i_,{name:`body`,rows:1,value:i.body,onValue:i.type,...r}),U.jsx(`button`,{type:`submit`,className:`primary`,children:S(`Send`)})]})}var c_=Y(()=>b(()=>import(`./MessageActions-BlXFEe8B.js`),__vite__mapDeps([5,2,3,4]),import.meta.url),`MessageActions`),l_={edges:[],pageInfo:{hasNextPage:!1,endCursor:null}};function u_(){let{username:e=``}=l(),t=q(ec,{username:e}),n=t.data?.user,{id:r,unreadCount:i,messages:a=l_}=n?.conversationWithViewer??{},o=a.edges[0]?.node.id,s=y.useSyncExternalStore(mg,()=>document.visibilityState===`visible`&&document.hasFocus());if(y.useEffect(()=>{s&&r&&i&&o&&p(rc,{input:{id:r,upToMessageId:o}}).catch(()=>{})},[s,r,i,o]),!n)return U.jsx(J,{result:t});let c=(e,t)=>p(tc,{input:{recipientId:n.id,body:e,idempotencyKey:t}},[ec]),u=U.jsxs(U.Fragment,{children:[U.jsx(g,{className:`button`,to:`/user/${n.username}`,children:S(`Profile`)}),U.jsx(dg,{user:n})]});return U.jsx(`div`,{className:`stack conversation`,children:U.jsxs(K,{title:n.displayName,aside:u,children:[U.jsx(`div`,{className:`card chat`,role:`log`,"aria-label":S(`Messages`),tabIndex:0,children:U.jsx(X,{result:t,of:a,className:``,empty:S(`Say hello.`),children:e=>U.jsxs(`div`,{className:e.sender?.id===n.id?`bubble`:`bubble mine`,children:[U.jsx(`p`,{className:`text`,children:U.jsx(e_,{parts:e.bodyParts})}),U.jsxs(`div`,{className:`row`,children:[U.jsx(Z,{at:e.createdAt}),U.jsx(sg,{title:S(`This message`),children:U.jsx(c_,{id:e.id,isTheirs:e.sender?.id===n.id})})]})]})})}),U.jsx(s_,{draftName:`message.${n.id}`,prompt:S(`Write a message`),send:c,isChat:!0},n.id)]})})}function d_(e){return e?.displayName??S(`Deleted account`)}function f_({user:e}){let t=e?.avatar?.thumbnailUrl??e?.avatarUrl;if(t)return U.jsx(`img`,{className:`avatar`,src:t,alt:``,loading:`lazy`,referrerPolicy:`no-referrer`});let n=[...e?.username??``].reduce((e,t)=>(e*31+t.charCodeAt(0))%360,0),r=new Intl.Segmenter().segment(e?.displayName??``).containing(0)?.segment.toUpperCase();return U.jsx(`span`,{className:`avatar`,style:{"--hue":n},"data-initial":r,"aria-hidden":!0})}function p_({user:e,detail:t,absent:n=d_(null),children:r}){return U.jsxs(`div`,{className:`row wrap person`,children:[U.jsx(f_,{user:e}),U.jsxs(`div`,{className:`grow lines`,children:[e?U.jsx(g,{className:`clip name`,to:`/user/${e.username}`,children:e.displayName}):U.jsx(`b`,{className:`clip`,children:n}),U.jsx(`span`,{className:`muted clip`,children:t})]}),r&&U.jsx(`div`,{className:`row end`,children:r})]})}function m_(){let e=q(_s,{});return U.jsx(K,{title:S(`Messages`),children:U.jsx(X,{result:e,of:e.data?.viewer?.conversations,empty:S(`To write to someone, open their profile.`),children:({id:e,other:t,lastMessage:n,unreadCount:r})=>U.jsxs(g,{className:`row`,to:`/messages/${t?.username??``}`,onClick:()=>t||function(e){p(rc,{input:{id:e}}).catch(()=>{})}(e),children:[U.jsx(f_,{user:t}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`b`,{className:`clip`,children:d_(t)}),U.jsx(`span`,{className:`muted clip`,children:n?.body})]}),n&&U.jsx(Z,{at:n.createdAt}),r>0&&U.jsx(`b`,{className:`badge`,children:r})]})})})}var h_=`data:image/svg+xml,%3csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%2032%2032'%3e%3ctitle%3eRenao%3c/title%3e%3cpath%20d='M16%201v4m0%2021v5'%20stroke='%23e0a030'%20stroke-width='2'%20stroke-linecap='round'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='13'%20ry='10'%20fill='%23d3352b'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='6'%20ry='10'%20fill='none'%20stroke='%23f7c873'%20stroke-width='1.2'/%3e%3cpath%20d='M12%205.5h8M12%2025.5h8'%20stroke='%23e0a030'%20stroke-width='3'%20stroke-linecap='round'/%3e%3c/svg%3e`,g_=e=>p(ms,{ids:e},[ps]);function __(){let e=q(ps,{}),t=e.data?.viewer,n=!!t?.unreadNotificationCount&&U.jsx(W,{action:()=>g_(null),children:S(`Mark all read`)});return U.jsx(K,{title:S(`Notifications`),aside:n,children:U.jsx(X,{result:e,of:t?.notifications,empty:S(`Likes, comments and follows will be here.`),children:e=>U.jsx(e1,{notice:e})})})}function e1({notice:e}){let[t]=e.actors,n=e.actorCount>1?S(`{name} and {n} more`,{name:d_(t),n:e.actorCount-1}):d_(t),[r,i]=n1(e);return U.jsxs(g,{className:`row`,to:r,onClick:()=>e.isRead||g_([e.id]).catch(()=>{}),children:[t?U.jsx(f_,{user:t}):U.jsx(`img`,{className:`avatar`,src:h_,alt:``}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`span`,{className:`text`,children:S(t1(e),{who:n})}),e.reason?U.jsx(`span`,{className:`muted text`,children:e.reason}):U.jsx(`span`,{className:`muted clip`,children:i}),U.jsx(Z,{at:e.updatedAt})]}),!e.isRead&&U.jsx(`span`,{className:`dot`,role:`img`,"aria-label":S(`Unread`)})]})}function t1({kind:e,subject:t}){let n=t?.__typename===`Post`;return{LIKE:n?`{who} liked your post`:`{who} liked your comment`,COMMENT:n?`{who} commented`:`{who} replied to you`,FOLLOW:n?`{who} followed your post`:`{who} followed you`,REACTION:n?`{who} reacted to your post`:`{who} reacted to your comment`,MENTION:`{who} mentioned you`,FOLLOW_REQUESTED:`{who} asked to follow you`,FOLLOW_APPROVED:`{who} let you follow them`,CONTENT_REMOVED:`A moderator removed something of yours`,RED_PACKET_RECEIVED:`{who} sent you a red packet`,RED_PACKET_CLAIMED:`{who} opened your red packet`,RED_PACKET_REFUNDED:`What was left of your red packet is back in your wallet`}[e]??`Notifications`}function n1({kind:e,subject:t,latestComment:n,actors:[r]}){if(n)return[`/comment/${n.id}`,n.body];if(e===`FOLLOW_REQUESTED`)return[`/account/privacy`];switch(t?.__typename){case`Post`:return[`/post/${t.id}`,t.body];case`Comment`:return[`/comment/${t.id}`,t.body];case`RedPacket`:return[`/packet/${t.id}`,t.greeting];default:return[r?`/user/${r.username}`:`/notifications`]}}var r1=9e5,i1=2e3;function a1(){let e=q(fc,{}),t=lp(e=>Math.floor((e-i1)/r1)),n=y.useRef(t),{refetch:r}=e;return y.useEffect(()=>{t!==n.current&&r().catch(()=>{}),n.current=t},[t,r]),e}function o1(){let e=a1(),t=e.data?.viewer;return t?U.jsxs(K,{title:S(`Check-in`),children:[U.jsxs(`section`,{className:`card row red`,"aria-live":`polite`,children:[U.jsxs(`p`,{className:`grow lines`,children:[S(`Days in a row`),` `,U.jsx(`b`,{className:`amount`,children:t.checkInStreak})]}),U.jsx(W,{"aria-disabled":t.isCheckedIn,action:()=>p(mc,{},[pc]),children:t.isCheckedIn?S(`See you tomorrow`):S(`Check in`)})]}),U.jsx(c1,{today:t.today},t.today)]}):U.jsx(J,{result:e})}var s1=e=>`${e.slice(0,8)}01`;function c1({today:e}){let[t,n]=y.useState(s1(e)),r=q(pc,{year:Number(t.slice(0,4)),month:Number(t.slice(5,7))}),i=r.data?.viewer?.checkInDays,a=rm(t,-((new Date(t).getUTCDay()+6)%7)),o=Array.from({length:42},(e,t)=>rm(a,t)).filter(e=>s1(e)<=t);return U.jsxs(`section`,{className:`card stack`,children:[U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow`,children:nm(t,{year:`numeric`,month:`long`})}),U.jsx(`button`,{type:`button`,"aria-label":S(`Previous month`),onClick:()=>n(s1(rm(t,-1))),children:U.jsx(de,{})}),U.jsx(`button`,{type:`button`,"aria-label":S(`Next month`),onClick:()=>n(s1(rm(t,31))),children:U.jsx(ln,{})})]}),i?U.jsxs(`div`,{className:`calendar`,children:[o.slice(0,7).map(e=>U.jsx(`span`,{className:`muted`,"aria-hidden":!0,children:nm(e,{weekday:`short`})},e)),o.map(n=>n<t?U.jsx(`span`,{},`before ${n}`):U.jsxs(`time`,{dateTime:n,className:i.includes(n)?`red`:``,"aria-current":n===e&&`date`,children:[Number(n.slice(8)),i.includes(n)&&U.jsx(`span`,{className:`unseen`,children:S(`Checked in`)})]},`day ${n}`))]}):U.jsx(J,{result:r})]})}var l1=isSecureContext;function u1(e){return navigator.clipboard.writeText(new URL(`#${e}`,location.href).href)}function d1(e){let t=e.codePointAt(0)??0,n=0;for(;/\p{Nd}/u.test(String.fromCodePoint(t-n-1));)n++;return String(n%10)}function Q(){let e={style:`currency`,currency:T().currency,currencyDisplay:`narrowSymbol`},t=new Intl.NumberFormat(x,e).resolvedOptions().maximumFractionDigits??0;return{show:(n,r)=>new Intl.NumberFormat(x,{...e,signDisplay:r?`always`:`auto`}).format(`${n}e-${t}`),read(e,n){let r=e.normalize(`NFKC`).replace(/\p{Nd}/gu,d1),[,i=``,a=``]=/^\p{Sc}?\s*(\d*)(?:[.。٫](\d*))?$/u.exec(r.trim())??[];if(!(i+a)||a.length>t)throw new cm({code:`INVALID`,field:n},S(`Write it like {example}, without commas.`,{example:88 .toFixed(t)}));return String(BigInt(i+a.padEnd(t,`0`)))}}}function f1({packet:e}){let{id:t,seed:n,seedHash:r,totalAmount:i,shareCount:a,claimedCount:o}=e,s=q(ml,{id:t}),c=s.data?.redPacket?.claims,l=c?.edges.length??0,u=Q(),G=c&&!c.pageInfo.hasNextPage&&l<o,f=c&&G?{...c,pageInfo:{...c.pageInfo,hasNextPage:!0}}:c,[H,ee]=y.useState(!1),I=y.useMemo(()=>H&&n?function(e,t,n,r){let i=t;return Array.from({length:r},(t,r)=>{let a=BigInt(n-r),o=new DataView(fn(nr,st(e),lt(String(r+1))).buffer),s=(2n*i+o.getBigUint64(0)%a)/a-1n,c=a===1n?i:1n+o.getBigUint64(8)%s;return i-=c,c})}(n,BigInt(i),a,l):void 0,[H,n,i,a,l]),te=n&&I&&function(e){return ot(nr(st(e)))}(n)===r&&c?.edges.every(({node:e},t)=>BigInt(e.amount)===I[t]);return U.jsxs(U.Fragment,{children:[r&&U.jsxs(`details`,{className:`card proof`,children:[U.jsx(`summary`,{children:S(`Was it fair?`)}),U.jsx(`p`,{children:S(`A seed fixed every share when the packet was sent. Its hash is public from the start, and the seed once it closes.`)}),U.jsxs(`p`,{className:`muted`,children:[`SHA-256 `,U.jsx(`code`,{children:r})]}),n&&U.jsxs(U.Fragment,{children:[U.jsxs(`p`,{className:`muted`,children:[S(`Seed`),` `,U.jsx(`code`,{children:n})]}),U.jsxs(`button`,{type:`button`,onClick:()=>ee(!0),children:[U.jsx(hn,{}),` `,S(`Recompute the shares`)]})]}),U.jsx(`p`,{role:`status`,className:te?`good`:`failure`,children:I&&c&&S(te?`The seed has this hash, and gives every share below.`:`The shares do not match the seed.`)})]}),U.jsx(X,{result:s,of:f,empty:S(`Nobody has opened it yet.`),children:t=>U.jsx(p_,{user:t.user,detail:U.jsx(Z,{at:t.claimedAt}),children:U.jsxs(`span`,{className:`lines right`,children:[U.jsx(`b`,{children:u.show(t.amount)}),I&&U.jsx(`span`,{className:`muted`,children:S(`recomputed: {amount}`,{amount:u.show(I[t.position-1]??0n)})}),t.id===e.luckiestClaim?.id&&U.jsxs(`span`,{className:`tag end`,children:[U.jsx(tr,{}),` `,S(`Luckiest`)]})]})})})]})}var p1={ANYONE:`You can't open this one.`,FOLLOWERS:`It is for followers.`,RECIPIENTS:`It is for the people whom it names.`};function m1(){let{id:e=``}=l(),t=q(pl,{id:e}),n=t.data?.redPacket,r=Q();if(cn(hl,{variables:{id:e},skip:n?.status!==`OPEN`,ignoreResults:!0}),!n)return U.jsx(J,{result:t});let i=l1&&U.jsxs(W,{action:()=>u1(`/packet/${e}`).then(()=>C(S(`Copied.`))),children:[U.jsx(I,{}),` `,S(`Copy link`)]});return U.jsxs(K,{title:S(`Red packet`),aside:i,children:[U.jsxs(`section`,{className:`red envelope`,"aria-live":`polite`,children:[U.jsx(f_,{user:n.sender}),U.jsx(`p`,{className:`text`,children:S(`From {name}`,{name:d_(n.sender)})}),n.greeting&&U.jsx(`h2`,{className:`text`,children:n.greeting}),U.jsx(h1,{packet:n,fetchedAt:t.data?.serverTime??``})]}),U.jsxs(`p`,{className:`muted text`,children:[S(`{claimed} of {shares} opened, {amount} of {total}.`,{claimed:n.claimedCount,shares:n.shareCount,amount:r.show(n.claimedAmount),total:r.show(n.totalAmount)}),` `,n.status===`OPEN`&&S(`Open until {time}.`,{time:B(n.expiresAt)}),n.status===`EXPIRED`&&S(`{amount} went back to the sender.`,{amount:r.show(n.refundedAmount)}),n.luckiestClaim&&S(`The luckiest is {name}.`,{name:d_(n.luckiestClaim.user)})]}),U.jsx(f1,{packet:n},e)]})}function h1({packet:e,fetchedAt:t}){let n=Q(),r=up(e.startsAt);return e.myClaim?U.jsxs(U.Fragment,{children:[U.jsx(`b`,{className:`amount`,children:n.show(e.myClaim.amount)}),U.jsx(`p`,{children:S(`It is in your wallet.`)})]}):e.status===`OPEN`?r>0?U.jsxs(`p`,{className:`lines`,role:`timer`,"aria-live":`off`,children:[S(`Opens in`),` `,U.jsx(`b`,{className:`amount`,children:im(r)})]}):!w||e.canClaim||Date.parse(t)<Date.parse(e.startsAt)?U.jsx(W,{className:`coin`,needsUser:!0,action:()=>p(_l,{id:e.id}),children:S(`Open`)}):U.jsx(`p`,{children:S(p1[e.audience])}):U.jsx(`p`,{children:e.status===`EMPTY`?S(`Too slow: it is empty.`):S(`It is over.`)})}function g1({label:e,name:t,value:n,onValue:r}){let[i,a]=y.useState(``),o=y.useRef(null),s=i.trim(),{data:l}=ee(uu,s?{variables:{prefix:s},fetchPolicy:`no-cache`}:sn),u=(s?l?.findUsers.nodes??[]:[]).filter(e=>!n.some(({id:t})=>t===e.id));function G(e){r(e.map(({id:e,username:t})=>({id:e,username:t}))),a(``),o.current?.focus()}return U.jsxs(`div`,{className:`stack`,children:[U.jsx(d,{ref:o,label:e,name:t,type:`search`,placeholder:S(`Type a name`),maxLength:64,autoComplete:`off`,value:i,onValue:a,onKeyDown:e=>{e.key!==`Enter`||e.nativeEvent.isComposing||(e.preventDefault(),u[0]&&G([...n,u[0]]))}}),u.length>0&&U.jsx(`div`,{className:`suggestions`,children:u.map(e=>U.jsxs(`button`,{type:`button`,className:`entry`,onClick:()=>G([...n,e]),children:[U.jsx(c,{}),` `,U.jsxs(`b`,{className:`clip`,children:[`@`,e.username]}),` `,U.jsx(`span`,{className:`muted clip`,children:e.displayName})]},e.id))}),n.length>0&&U.jsx(`div`,{className:`row wrap`,children:n.map(({id:e,username:t})=>U.jsxs(`button`,{type:`button`,className:`shrink`,"aria-label":S(`Remove {name}`,{name:`@${t}`}),onClick:()=>G(n.filter(t=>t.id!==e)),children:[U.jsxs(`span`,{className:`clip`,children:[`@`,t]}),` `,U.jsx(er,{})]},e))})]})}async function _1(e,t={}){let n=await fetch(e,{...t,headers:si});if(!n.ok)throw new cm((await n.json()).errors[0].extensions);return n}async function e0(e){let{id:t,thumbnailUrl:n}=await(await _1(`images`,{method:`POST`,body:e})).json();return{id:t,thumbnailUrl:n}}async function t0(){let e=URL.createObjectURL(await(await _1(`export`)).blob());Object.assign(document.createElement(`a`),{href:e,download:`export.zip`}).click(),setTimeout(URL.revokeObjectURL,6e4,e)}function n0(e,t,n){let{images:r}=e.values,[i,a]=y.useState(!1),o=y.use(fm),s=t=>e.set(e=>({images:t(e.images)}));async function c(e){let t=[...e.files??[]];if(e.value=``,r.length+t.length>n)return o(S(`Too many images: the limit is {max}.`,{max:n}));a(!0);for(let e of t)await e0(e).then(e=>s(t=>[...t,e]),t=>o(S(`{what}: {cause}`,{what:e.name,cause:V(t)})));a(!1)}return{uploading:i,button:U.jsxs(`label`,{className:`button quiet`,"aria-busy":i,children:[U.jsx(te,{}),` `,t,U.jsx(`input`,{className:`unseen`,type:`file`,accept:`image/jpeg,image/png,image/gif,image/webp`,multiple:n>1,onClick:e=>i&&e.preventDefault(),onChange:e=>c(e.currentTarget)})]}),previews:r.length>0&&U.jsx(`div`,{className:`row wrap`,children:r.map(e=>U.jsxs(`button`,{type:`button`,className:`preview`,"aria-label":S(`Remove image`),onClick:()=>s(t=>t.filter(({id:t})=>t!==e.id)),children:[U.jsx(`img`,{src:e.thumbnailUrl,alt:``}),U.jsx(er,{})]},e.id))})}}var r0=9,i0=[ud,dd,lc,mf,iu],a0={title:``,body:``,images:[],visibility:`PUBLIC`};function o0({placeId:e}){let{viewer:t,site:n}=T();if(!t||!n.isPostingOpen)return null;let r=S(e?`Write a review`:`What is going on?`);return U.jsx(s0,{draftName:`post.${e??``}`,initial:a0,prompt:r,label:S(`Publish`),save:async function(t,n){await p(tf,{input:{...t,placeId:e,idempotencyKey:n}},i0),C(S(`Posted.`))}})}function s0({draftName:e,initial:t,prompt:n,save:r,...i}){let a=fh(t,e),o=n0(a,S(`Images`),r0),[s,c]=y.useState(!1),l=s||!!a.values.title,u=U.jsxs(U.Fragment,{children:[o.button,!l&&U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":S(`Add a title`),onClick:()=>c(!0),children:U.jsx(ie,{})}),U.jsx(th,{compact:!0,label:S(`Who sees it`),options:{PUBLIC:S(`Everyone`),FOLLOWERS:S(`Followers`)},...a.bind(`visibility`)})]});return U.jsxs(gm,{of:a,submit:async function({title:e,images:t,...n},i){await r({...n,title:e.trim()?e:null,imageIds:t.map(({id:e})=>e)},i),c(!1)},tools:u,waiting:o.uploading,...i,children:[l&&U.jsx(d,{label:S(`Title`),...a.bind(`title`),autoFocus:s,onFocus:()=>c(!0)}),U.jsx(i_,{prompt:n,...a.bind(`body`),required:a.values.images.length===0}),o.previews]})}var c0={ANYONE:S(`Anyone`),FOLLOWERS:S(`Followers`),RECIPIENTS:S(`People I name`)},l0={3600:S(`An hour`),86400:S(`A day`),604800:S(`A week`)},u0={totalAmount:``,shareCount:``,split:`LUCKY`,audience:`ANYONE`,recipientIds:[],greeting:``,startsAt:``,expiresInSeconds:`86400`,"post.body":S(`First come, first served!`)};function d0(){let e=q(eu,{}).data?.viewer?.wallet.balance,{site:t}=T(),n=fh(u0,`packet`),r=ch(`last-packet`),i=Q(),a=lr(),o=n.values.audience===`RECIPIENTS`,s=t.isPostingOpen&&!o,c=o?n.values.recipientIds.length||1:5;return U.jsxs(K,{title:S(`Send a red packet`),children:[r.value&&Date.now()-r.value.sentAt<6e5&&U.jsx(g,{className:`link`,to:r.value.path,children:S(`You have just sent a packet of {amount}.`,{amount:i.show(r.value.amount)})}),U.jsxs(gm,{of:n,submit:async function(e,t){let{split:n,audience:l,"post.body":u}=e,G={idempotencyKey:t,split:n,audience:l,totalAmount:i.read(e.totalAmount,`totalAmount`),shareCount:Number(e.shareCount||c),recipientIds:o?e.recipientIds.map(({id:e})=>e):null,greeting:e.greeting||S(`Good luck!`),startsAt:rh(e.startsAt),expiresInSeconds:Number(e.expiresInSeconds),post:s&&u.trim()?{body:u}:null},{redPacket:f}=await p(gl,{input:G},i0),H=`/packet/${f?.id}`;r.set({path:H,amount:G.totalAmount,sentAt:Date.now()}),a(H)},label:S(`Send`),children:[U.jsxs(`div`,{className:`pair`,children:[U.jsx(d,{label:S(`Amount`),...n.bind(`totalAmount`),inputMode:`decimal`,autoComplete:`off`,required:!0}),U.jsx(d,{label:S(`Shares`),...n.bind(`shareCount`),type:`number`,min:1,max:1e6,placeholder:String(c)}),U.jsx(th,{label:S(`Split`),...n.bind(`split`),options:{LUCKY:S(`By luck`),EQUAL:S(`Equally`)}}),U.jsx(th,{label:S(`For`),...n.bind(`audience`),options:c0})]}),o&&U.jsx(g1,{label:S(`People`),...n.bind(`recipientIds`)}),U.jsx(d,{label:S(`Greeting`),...n.bind(`greeting`),placeholder:S(`Good luck!`)}),U.jsxs(`div`,{className:`pair wide`,children:[U.jsx(d,{label:S(`Opens at`),hint:S(`Leave it empty for now.`),...n.bind(`startsAt`),type:`datetime-local`}),U.jsx(th,{label:S(`Stays open for`),...n.bind(`expiresInSeconds`),options:l0})]}),s&&U.jsx(d,{label:S(`A post to go with it`),hint:S(`Without one, pass on its link.`),...n.bind(`post.body`)}),U.jsxs(`p`,{className:`muted`,children:[e&&S(`You have {amount}.`,{amount:i.show(e)}),` `,S(`What is left at the end comes back to you.`)]})]})]})}function f0({order:e}){let t=e.redeemedAt&&S(`Used`)||e.refundedAt&&S(`Refunded`);return t&&U.jsx(`span`,{className:`tag`,children:t})}var p0={CREDIT:S(`Top-up`),DEBIT:S(`Withdrawal`),RED_PACKET_SENT:S(`Red packet sent`),RED_PACKET_CLAIMED:S(`Red packet opened`),RED_PACKET_REFUNDED:S(`Red packet refunded`),VOUCHER_BOUGHT:S(`Voucher bought`),VOUCHER_REFUNDED:S(`Voucher refunded`),FORFEITED:S(`Given up`)};function m0(){let{data:e,error:t}=q(eu,{}),n=t?void 0:e?.viewer?.wallet.balance,r=Q();return U.jsxs(K,{title:S(`Wallet`),children:[U.jsxs(`section`,{className:`card row wrap red`,children:[U.jsxs(`p`,{className:`lines`,children:[S(`Balance`),` `,U.jsx(`b`,{className:`amount`,children:n?r.show(n):`…`})]}),U.jsx(g,{className:`button end`,to:`/send-packet`,children:S(`Send a red packet`)})]}),U.jsx(ih,{tabs:{"/wallet":S(`History`),"/wallet/vouchers":S(`Vouchers`)}}),l().list?U.jsx(g0,{}):U.jsx(h0,{})]})}function h0(){let e=q(tu,{}),t=Q();return U.jsx(X,{result:e,of:e.data?.viewer?.wallet.entries,empty:S(`Open a red packet, and it will be here.`),children:({kind:e,amount:n,balanceAfter:r,createdAt:i,redPacket:a})=>U.jsxs(`div`,{className:`row wrap`,children:[U.jsxs(`span`,{className:`lines`,children:[a?U.jsx(g,{to:`/packet/${a.id}`,children:p0[e]}):p0[e],U.jsx(`span`,{className:`muted`,children:B(i)})]}),U.jsxs(`span`,{className:`lines right end`,children:[U.jsx(`b`,{className:n.startsWith(`-`)?``:`good`,children:t.show(n,!0)}),U.jsx(`span`,{className:`muted`,children:t.show(r)})]})]})})}function g0(){let e=q(nu,{}),t=Q();return U.jsx(X,{result:e,of:e.data?.viewer?.voucherOrders,empty:S(`Vouchers that you buy will be here.`),children:({voucher:e,...n})=>U.jsxs(`div`,{className:`row`,children:[U.jsxs(`span`,{className:`grow lines text`,children:[U.jsxs(`span`,{children:[U.jsx(`b`,{children:e.name}),e.place&&` · `,e.place&&U.jsx(g,{to:`/place/${e.place.id}`,children:e.place.name})]}),!n.redeemedAt&&!n.refundedAt&&U.jsxs(`span`,{className:`muted`,children:[S(`Show at the till:`),` `,U.jsx(`code`,{className:`voucher-code`,children:n.code})]})]}),U.jsx(f0,{order:n}),U.jsx(`b`,{children:t.show(e.faceValue)})]})})}function _0({packet:e}){let t=Q(),n={OPEN:lp(t=>t<Date.parse(e.startsAt))?S(`Opens {time}`,{time:B(e.startsAt)}):S(`Open it`),EMPTY:S(`None are left.`),EXPIRED:S(`It is over.`)}[e.status];return U.jsxs(g,{className:`row red packet-link`,to:`/packet/${e.id}`,children:[U.jsx(gt,{}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`b`,{className:`clip`,children:e.greeting||S(`Red packet`)}),e.myClaim?S(`You got {amount}`,{amount:t.show(e.myClaim.amount)}):n]})]})}var ev=new Set,tv=new fe;tv.pipe(re(300),ne(()=>({ids:[...ev].slice(-100).map(({id:e})=>e)})),n(e=>e.ids.length>0?_n(z.subscribe({query:df,variables:e}),z.subscribe({query:ff,variables:e})):rn)).subscribe();function nv({of:{id:e,isLiked:t,likeCount:n}}){let[r,i]=y.useState(),a=y.useRef(void 0),o=pm(),[s,c]=fg();y.useEffect(()=>c?function(e){let t={id:e};return ev.add(t),tv.next(),()=>{ev.delete(t),tv.next()}}(e):void 0,[e,c]);let l=r??t,u=Math.max(0,n+Number(l)-Number(t));return U.jsxs(`button`,{ref:s,type:`button`,className:`quiet heart filled`,"aria-pressed":l,onClick:o??async function(){let t=a.current!==void 0;if(a.current=!l,i(!l),!t){try{for(let t;t!==a.current;)t=a.current,await p(t?sf:cf,{id:e})}catch(e){C(V(e))}a.current=void 0,setTimeout(()=>i(a.current))}},children:[U.jsx(H,{}),U.jsx(`span`,{className:`unseen`,children:S(`Like`)}),` `,u.toLocaleString(x)]})}function rv({of:{id:e,reactions:t}}){let{reactionEmoji:n=[]}=T(),r=e=>t.some(t=>t.emoji===e&&t.isMine),i=t=>p(r(t)?uf:lf,{input:{id:e,emoji:t}}),a=U.jsx(`div`,{className:`row wrap`,children:n.map(e=>U.jsx(W,{className:`reaction large`,"aria-pressed":r(e),action:()=>i(e).then(()=>ig()),children:e},e))});return U.jsxs(U.Fragment,{children:[t.map(({emoji:e,count:t,isMine:n})=>U.jsxs(W,{className:`quiet reaction`,"aria-pressed":n,needsUser:!0,action:()=>i(e),children:[e,` `,tm(t)]},e)),n.length>0&&U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":S(`React`),"aria-haspopup":`dialog`,onClick:()=>rg(S(`React`),a),children:U.jsx(G,{})})]})}var iv=Y(()=>b(()=>import(`./actions-CQcXEeyd.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`PostActions`);function av({post:e,whole:t,title:n=e.title,body:r=U.jsx(e_,{parts:e.bodyParts})}){let i=`/post/${e.id}`,a=[e.editedAt&&S(`edited`),e.visibility===`FOLLOWERS`&&S(`for followers`)].filter(Boolean),o=U.jsxs(U.Fragment,{children:[U.jsx(Z,{at:e.createdAt}),a.map(e=>` · ${e}`)]});return U.jsxs(`article`,{className:`card stack`,children:[U.jsx(p_,{user:e.author,absent:S(`This site`),detail:o,children:U.jsx(sg,{title:S(`Post`),children:U.jsx(iv,{post:e})})}),(e.isPinned||e.isFeatured)&&U.jsxs(`p`,{className:`row`,children:[e.isPinned&&U.jsx(`span`,{className:`tag`,children:S(`Pinned`)}),e.isFeatured&&U.jsx(`span`,{className:`tag`,children:S(`Featured`)})]}),(e.title||e.url)&&U.jsx(`h2`,{className:`text`,children:e.url?U.jsx(_g,{url:e.url,children:e.title?n:e.url}):n}),e.bodyParts.length>0&&(t?U.jsx(`p`,{className:`text`,children:r}):U.jsx(sv,{path:i,children:r})),e.images.length>0&&U.jsx(cv,{images:e.images}),e.redPacket&&U.jsx(_0,{packet:e.redPacket}),e.place&&U.jsxs(g,{className:`row muted`,to:`/place/${e.place.id}`,children:[U.jsx(oe,{}),` `,U.jsx(`span`,{className:`clip`,children:e.place.name})]}),U.jsxs(`div`,{className:`row wrap actions`,children:[U.jsx(nv,{of:e}),U.jsxs(g,{className:`button quiet`,to:i,children:[U.jsx(on,{}),U.jsx(`span`,{className:`unseen`,children:S(`Comments`)}),` `,tm(e.commentCount)]}),U.jsx(rv,{of:e}),U.jsx(W,{className:`quiet end filled`,"aria-label":S(`Bookmark`),"aria-pressed":e.isBookmarked,needsUser:!0,action:()=>ov(e),children:U.jsx(tt,{})})]})]})}async function ov({id:e,isBookmarked:t}){await p(t?of:af,{id:e}),await dm([pd],()=>!1)}function sv({path:e,children:t}){let n=lr();return U.jsx(`p`,{className:`text excerpt`,onClick:function(t){!t.target.closest(`a`)&&getSelection()?.isCollapsed&&n(e)},children:t})}function cv({images:e}){return U.jsx(`div`,{className:`gallery`,children:e.map((t,n)=>U.jsx(`a`,{href:t.url,target:`_blank`,rel:`noreferrer`,children:U.jsx(`img`,{src:e.length===1?t.url:t.thumbnailUrl,width:t.width,height:t.height,loading:`lazy`,alt:S(`Image {n}`,{n:n+1})})},t.id))})}function lv(e){return U.jsx(X,{className:`stack`,...e,children:e=>U.jsx(av,{post:e})})}function uv({of:e}){return U.jsx(`dl`,{className:`figures`,children:Object.entries(e).map(([e,t])=>U.jsxs(`div`,{children:[U.jsx(`dt`,{className:`muted`,children:e}),U.jsx(`dd`,{children:t.toLocaleString(x)})]},e))})}var dv={MEMBER:S(`Member`),MODERATOR:S(`Moderator`),ADMIN:S(`Admin`)};function fv({user:e}){return[e.role!==`MEMBER`&&dv[e.role],e.isPrivate&&S(`Private`),e.isSuspended&&(e.suspendedUntil?S(`Suspended until {time}`,{time:B(e.suspendedUntil)}):S(`Suspended`)),e.isFollower&&(e.isMutual?S(`Mutual`):S(`Follows you`)),e.isBlocked&&S(`Blocked`),e.isMuted&&S(`Muted`)].map(e=>e&&U.jsx(`span`,{className:`tag`,children:e},e))}function pv(e,t,n,r){ep.modify({id:e,fields:{[t]:(e,{storeFieldName:t})=>{let i=(`edges`in e?e.edges:[]).filter(e=>e.node.__ref!==n);return{...e,edges:r(i,t)}}}})}function mv(e,t,n){pv(e,t,n,e=>e)}function hv(e,t,n,r){let i={__typename:`${n.split(`:`)[0]}Edge`,cursor:``,node:{__ref:n}};pv(e,t,n,(e,t)=>r(t)?[...e,i]:[i,...e])}var gv=[pd,id,fd,ud,ou,su,cu,dd,lc,gd,mf,au,iu];function _v(e){return dm(gv,({username:t})=>t===e.username)}function ey(e,t){for(let[n,r]of Object.entries(ep.extract()))r?.author?.__ref===`User:${e.id}`&&t.includes(r?.__typename??``)&&ep.evict({id:n});return _v(e)}async function ty(e,t){let{follower:n}=await p(t?du:fu,{id:e.id},[cu]);t||mv(`User:${n?.id}`,`following`,`User:${e.id}`),await _v(e)}async function ny(e,t){await p(mu,{id:t.id}),mv(`User:${e}`,`followers`,`User:${t.id}`),await _v(t)}async function ry(e,t){await p(t?hu:gu,{id:e.id}),await ey(e,t?[`Post`,`Comment`]:[])}async function iy(e,t){await p(t?_u:ed,{id:e.id}),await ey(e,t?[`Post`]:[]),await dm([rd,ad,pd])}function ay({user:e}){if(T().viewer?.user.id===e.id)return null;let t=e.isFollowing||e.isRequested;return U.jsx(W,{className:t?``:`primary`,needsUser:!0,action:()=>ty(e,!t),children:e.isRequested?S(`Requested`):e.isFollowing?S(`Unfollow`):e.isFollower?S(`Follow back`):S(`Follow`)})}function oy({user:e}){return U.jsx(p_,{user:e,detail:e.bio||`@${e.username}`,children:U.jsx(ay,{user:e})})}var sy={followers:ou,following:su,common:cu};function cy(){let e=l(),{viewer:t}=T(),n=q(ru,{username:e.username??``}),r=n.data?.user;if(!r)return U.jsx(J,{result:n});let{username:i}=r,a=t?.user.id===r.id,o=`/user/${i}`,s=r.isPrivate&&!a&&!r.isFollowing?S(`Only followers see this.`):void 0,c=sy[e.list??``];return U.jsxs(K,{title:r.displayName,aside:U.jsx(dg,{user:r}),children:[U.jsxs(`section`,{className:`card stack profile`,children:[U.jsxs(`div`,{className:`row wrap`,children:[U.jsx(f_,{user:r}),!r.isBlocked&&U.jsxs(`div`,{className:`row end`,children:[U.jsx(g,{className:`button`,to:a?`/account/profile`:`/messages/${i}`,children:S(a?`Edit profile`:`Message`)}),U.jsx(ay,{user:r})]})]}),U.jsxs(`p`,{className:`row wrap`,children:[U.jsxs(`span`,{className:`muted text`,children:[`@`,i]}),U.jsx(fv,{user:r})]}),r.bio&&U.jsx(`p`,{className:`text`,children:r.bio}),U.jsx(uv,{of:{[S(`Followers`)]:r.followerCount,[S(`Following`)]:r.followingCount,[S(`Likes`)]:r.likesReceived}})]}),U.jsx(ih,{tabs:{[o]:S(`Posts`),[`${o}/comments`]:S(`Comments`),[`${o}/followers`]:S(`Followers`),[`${o}/following`]:S(`Following`),[`${o}/common`]:!!t&&!a&&S(`In common`)}}),c&&U.jsx(dy,{query:c,username:i,empty:s},i+e.list),e.list===`comments`&&U.jsx(uy,{username:i},i),!e.list&&U.jsx(ly,{username:i,empty:s},i)]})}function ly({username:e,empty:t=S(`No posts yet.`)}){let n=q(iu,{username:e},{keepPlace:!0});return U.jsx(lv,{result:n,of:n.data?.user?.posts,empty:t})}function uy({username:e}){let t=q(au,{username:e},{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.user?.comments,empty:S(`No comments yet.`),children:({id:e,body:t,createdAt:n})=>U.jsxs(g,{className:`lines`,to:`/comment/${e}`,children:[U.jsx(`span`,{className:`text excerpt`,children:t}),U.jsx(Z,{at:n})]})})}function dy({query:e,username:t,empty:n=S(`Nobody yet.`)}){let r=q(e,{username:t},{keepPlace:!0});return U.jsx(X,{result:r,of:r.data?.user?.people,empty:n,children:e=>U.jsx(oy,{user:e})})}function fy(){let e=q(ud,{},{keepPlace:!0});return U.jsx(lv,{result:e,of:e.data?.viewer?.feed,empty:S(`Follow someone, and their posts will be here.`)})}function py({order:e}){let t=q(dd,{order:e},{keepPlace:!0});return U.jsx(lv,{result:t,of:t.data?.posts,empty:S(`No posts yet.`)})}function my(){let e=q(fd,{},{keepPlace:!0});return U.jsx(lv,{result:e,of:e.data?.featuredPosts,empty:S(`No posts yet.`)})}function hy(){let{viewer:e,site:t}=T(),n=U.jsx(g,{className:`button primary`,to:t.isRegistrationOpen?`/register`:`/sign-in`,children:t.isRegistrationOpen?S(`Join`):S(`Sign in`)});return U.jsxs(K,{title:S(`Home`),aside:!e&&n,children:[U.jsx(o0,{}),U.jsx(ih,{tabs:{"/":!!e&&S(`Feed`),"/newest":S(`Newest`),"/hot":S(`Hot`),"/featured":S(`Featured`)}}),U.jsx(dn,{})]})}var gy={liked:md,followed:hd};function _y(){let{list:e=``}=l();return U.jsxs(K,{title:S(`Bookmarks`),children:[U.jsx(ih,{tabs:{"/saved":S(`Bookmarked`),"/saved/liked":S(`Liked`),"/saved/followed":S(`Followed`)}}),U.jsx(e2,{query:gy[e]??pd},e)]})}function e2({query:e}){let t=q(e,{},{keepPlace:e===pd});return U.jsx(lv,{result:t,of:t.data?.viewer?.list,empty:S(`No posts yet.`)})}function t2(){let{data:e}=q(pf,{});return U.jsxs(U.Fragment,{children:[U.jsx(n2,{title:S(`Trending`),tags:e?.trendingTags}),U.jsx(n2,{title:S(`Tags that you follow`),tags:e?.viewer?.followedTags})]})}function n2({title:e,tags:t=[]}){return t.length===0?null:U.jsxs(`section`,{className:`card stack`,"aria-label":e,children:[U.jsx(`h2`,{children:e}),U.jsx(`div`,{className:`row wrap`,children:t.map(({id:e,name:t})=>U.jsx(g,{className:`button shrink`,to:hg(t),children:U.jsxs(`span`,{className:`clip`,children:[`#`,t]})},e))})]})}function r2(){let[e,t]=sr(),{list:n}=l(),r=e.get(`q`)?.trim()??``,i=y.useRef(null),a=o().key;y.useEffect(()=>{i.current&&(i.current.value=r)},[r]);let s=t=>`/search${t}?${e}`;return U.jsxs(K,{title:S(`Search`),children:[U.jsx(`search`,{children:U.jsxs(`form`,{className:`row`,onSubmit:e=>{e.preventDefault(),t({q:i.current?.value??``})},children:[U.jsx(`input`,{ref:i,type:`search`,maxLength:100,"aria-label":S(`Search`)}),U.jsx(`button`,{type:`submit`,className:`primary`,children:S(`Search`)})]})}),r?U.jsxs(U.Fragment,{children:[U.jsx(ih,{tabs:{[s(``)]:S(`Best`),[s(`/newest`)]:S(`Newest`),[s(`/people`)]:S(`People`)}}),U.jsxs(`div`,{className:`stack`,children:[!n&&U.jsx(i2,{query:r,peoplePath:s(`/people`)}),n===`people`?U.jsx(a2,{prefix:r}):U.jsx(o2,{query:r,order:n?`NEWEST`:`BEST`})]},a+r)]}):U.jsxs(U.Fragment,{children:[U.jsx(t2,{}),U.jsx(hh,{children:S(`Find posts by their words, and people by their names.`)})]})]})}function i2({query:e,peoplePath:t}){let n=q(lu,{prefix:e}).data?.findUsers.edges??[],[,r]=/^[#＃]([^\s#＃]+)[#＃]?$/.exec(e)??[];return!r&&n.length===0?null:U.jsxs(`ul`,{className:`card rows`,children:[r&&U.jsx(`li`,{children:U.jsxs(g,{className:`link text`,to:hg(r),children:[`#`,r]})}),n.slice(0,3).map(({node:e})=>U.jsx(`li`,{children:U.jsx(oy,{user:e})},e.id)),n.length>3&&U.jsx(`li`,{children:U.jsx(g,{className:`link`,to:t,children:S(`More people`)})})]})}function a2({prefix:e}){let t=q(lu,{prefix:e},{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.findUsers,empty:S(`Nobody has such a name.`),children:e=>U.jsx(oy,{user:e})})}function o2(e){let t=q(gd,e,{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.searchPosts,className:`stack`,empty:S(`No post has all of these words.`),children:(e,t)=>U.jsx(s2,{post:e,title:c2(t.title),body:c2(t.snippet)})})}function s2(e){let[t]=y.useState(e.post.editedAt);return t===e.post.editedAt?U.jsx(av,{...e}):U.jsx(av,{post:e.post})}function c2(e){let t=0;return e.map(({text:e,isMatch:n})=>(t+=e.length,n?U.jsx(`mark`,{children:e},t):e))}function l2(e,t,n){let[r,i]=sr();return[Object.keys(t).find(t=>t===r.get(e))??n,t=>i({[e]:t},{replace:!0})]}var u2=Y(()=>b(()=>import(`./actions-CQcXEeyd.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`CommentActions`),d2=e=>`comment.${e}`;function f2({comment:e,target:t}){let{id:n,replies:r}=e,i=r.edges.map(({node:e})=>e);if(t&&![e,...i].some(e=>e.id===t.id)){let e=i.findIndex(({createdAt:e})=>Date.parse(e)>Date.parse(t.createdAt));i.splice(e<0?i.length:e,0,t)}return U.jsxs(U.Fragment,{children:[U.jsx(m2,{comment:e,isTarget:n===t?.id}),U.jsxs(`div`,{className:`replies`,children:[i.map(e=>U.jsx(m2,{comment:e,isTarget:e.id===t?.id},e.id)),r.pageInfo.hasNextPage&&U.jsx(W,{action:()=>z.query({query:od,variables:{id:n,after:r.pageInfo.endCursor},fetchPolicy:`network-only`}),children:S(`More replies`)})]})]})}function p2(e){e?.focus()}function m2({comment:e,isTarget:t}){let n=!!ch(d2(e.id)).value,[r,i]=y.useState(n?`restored`:`closed`),a=y.useRef(null),o=r!==`closed`;if(e.isDeleted)return U.jsx(`p`,{className:`muted`,children:S(`This comment was deleted.`)});let s=U.jsxs(U.Fragment,{children:[U.jsx(Z,{at:e.createdAt}),e.editedAt&&` · ${S(`edited`)}`]});return U.jsxs(`div`,{className:t?`remark target`:`remark`,ref:t?p2:void 0,tabIndex:t?-1:void 0,children:[U.jsx(p_,{user:e.author,detail:s,children:U.jsx(sg,{title:S(`Comment`),children:U.jsx(u2,{comment:e})})}),U.jsxs(`p`,{className:`text`,children:[e.replyTo&&U.jsxs(`bdi`,{className:`muted`,children:[`@`,e.replyTo.displayName,` `]}),U.jsx(e_,{parts:e.bodyParts})]}),U.jsxs(`div`,{className:`row wrap actions`,children:[U.jsx(nv,{of:e}),U.jsx(`button`,{ref:a,type:`button`,className:`quiet`,"aria-expanded":o,onClick:()=>i(o?`closed`:`opened`),children:S(`Reply`)}),U.jsx(rv,{of:e})]}),o&&U.jsx(h2,{subjectId:e.id,prompt:S(`Write a reply`),autoFocus:r===`opened`,onEmptied:function(){i(`closed`),a.current?.focus()}})]})}function h2({subjectId:e,...t}){let n=pm();return n?U.jsx(`button`,{type:`button`,onClick:n,children:S(`Sign in to comment`)}):U.jsx(s_,{draftName:d2(e),send:async function(t,n){let{comment:r}=await p(sd,{input:{subjectId:e,body:t,idempotencyKey:n}},[au]),i=`Comment:${r?.id}`;r?.parent?hv(`Comment:${r.parent.id}`,`replies`,i,()=>!0):hv(`Post:${e}`,`comments`,i,e=>e.includes(`OLDEST`)),C(S(`Posted.`))},...t})}var g2={OLDEST:S(`Oldest first`),NEWEST:S(`Newest first`),MOST_LIKED:S(`Most liked`)};function _2(e){y.useEffect(()=>{e&&z.query({query:nd,variables:{id:e},fetchPolicy:`no-cache`}).catch(()=>{})},[e])}function e4(){let{id:e=``}=l(),[t,n]=l2(`order`,g2,`OLDEST`),r=q(rd,{id:e}),[i]=r.data?.nodes??[];return _2(e),i?.__typename===`Post`?U.jsxs(K,{title:S(`Post`),children:[U.jsx(av,{post:i,whole:!0}),U.jsx(h2,{subjectId:e,prompt:S(`Write a comment`)},e),U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow`,children:S(`Comments`)}),U.jsx(th,{compact:!0,label:S(`Order`),options:g2,value:t,onValue:n})]}),U.jsx(t4,{id:e,order:t},e+t)]}):U.jsx(J,{result:r})}function t4(e){let t=q(id,e,{keepPlace:!0}),[n]=t.data?.nodes??[];return U.jsx(X,{result:t,of:n?.__typename===`Post`?n.comments:null,empty:S(`No comments yet.`),children:e=>U.jsx(f2,{comment:e})})}function n4(){let{id:e=``}=l(),t=q(ad,{id:e}),[n]=t.data?.nodes??[],r=n?.__typename===`Comment`?n:void 0;return _2(r?.post?.id),r?r.post?U.jsxs(K,{title:S(`Post`),children:[U.jsx(av,{post:r.post}),U.jsx(`div`,{className:`card`,children:U.jsx(f2,{comment:r.parent??r,target:r},e)}),U.jsx(g,{className:`button`,to:`/post/${r.post.id}`,children:S(`All comments`)})]}):U.jsx(eg,{}):U.jsx(J,{result:t})}function $({to:e,also:t=[],icon:n,label:r,badge:i=0}){let a=`/${o().pathname.split(`/`)[1]}`;return U.jsxs(g,{className:`entry`,to:e,"aria-current":[e,...t].includes(a)&&`page`,children:[U.jsx(n,{}),U.jsx(`span`,{children:r}),` `,i>0&&U.jsx(`b`,{className:`badge`,children:tm(i)})]})}var{style:r4}=document.documentElement;r4.colorScheme=localStorage.getItem(`renao.theme`)??``;function i4(){r4.colorScheme=(r4.colorScheme?r4.colorScheme===`dark`:matchMedia(`(prefers-color-scheme: dark)`).matches)?`light`:`dark`,localStorage.setItem(`renao.theme`,r4.colorScheme)}function a4(){return U.jsxs(`div`,{className:`row`,children:[U.jsxs(`button`,{type:`button`,className:`grow`,lang:_r?`en`:`zh`,onClick:ti,children:[U.jsx(pe,{}),` `,_r?`English`:`中文`]}),U.jsxs(`button`,{type:`button`,className:`grow`,onClick:i4,children:[U.jsx(un,{}),` `,S(`Theme`)]})]})}function o4(){let{viewer:e}=T();return U.jsxs(U.Fragment,{children:[U.jsxs(`nav`,{"aria-label":S(`Main`),children:[U.jsx($,{to:`/`,also:[`/newest`,`/hot`,`/featured`],icon:pn,label:S(`Home`)}),U.jsx($,{to:`/search`,also:[`/tag`],icon:he,label:S(`Search`)}),U.jsx($,{to:`/notifications`,icon:nt,label:S(`Notifications`),badge:e?.unreadNotificationCount}),U.jsx($,{to:`/messages`,icon:se,label:S(`Messages`),badge:e?.unreadMessageCount}),U.jsx(`div`,{className:`on-phone`,children:U.jsx($,{to:`/more`,icon:gn,label:S(`More`)})}),U.jsx(`div`,{className:`on-desktop`,children:U.jsx(c4,{})})]}),U.jsx(`div`,{className:`on-desktop account`,children:U.jsx(u4,{})})]})}function s4(){return U.jsx(K,{title:S(`More`),children:U.jsxs(`div`,{className:`card stack`,children:[U.jsx(`div`,{children:U.jsx(c4,{})}),U.jsx(u4,{})]})})}function c4(){let{viewer:e}=T(),{isModerator:t,isCashier:n,isAdmin:r}=hi();return U.jsxs(U.Fragment,{children:[U.jsx($,{to:`/send-packet`,icon:gt,label:S(`Red packet`)}),U.jsx($,{to:`/wallet`,icon:rr,label:S(`Wallet`)}),U.jsx($,{to:`/places`,icon:oe,label:S(`Nearby`)}),U.jsx($,{to:`/check-in`,icon:et,label:S(`Check-in`)}),e&&U.jsx($,{to:`/saved`,icon:tt,label:S(`Bookmarks`)}),e&&U.jsx($,{to:`/account`,icon:ur,label:S(`Account`)}),t&&U.jsx($,{to:`/moderation`,icon:or,label:S(`Moderation`)}),n&&U.jsx($,{to:`/till`,icon:a,label:S(`Till`)}),r&&U.jsx($,{to:`/admin`,icon:nn,label:S(`Administration`)})]})}async function l4(){await di(async()=>(await p(os,{}),lh(),null),`/`).catch(e=>C(S(`You are still signed in. {cause}`,{cause:V(e)})))}function u4(){let{viewer:e,site:t}=T();return U.jsxs(`div`,{className:`stack`,children:[U.jsx(a4,{}),e?U.jsxs(`div`,{className:`row`,children:[U.jsxs(g,{className:`row grow`,to:`/user/${e.user.username}`,children:[U.jsx(f_,{user:e.user}),U.jsx(`b`,{className:`clip`,children:e.user.displayName})]}),U.jsx(W,{className:`quiet`,action:l4,children:S(`Sign out`)})]}):U.jsx(g,{className:`button primary`,to:`/sign-in`,children:S(`Sign in`)}),t.hasPlayground&&U.jsx(`a`,{className:`muted`,href:`playground`,children:S(`API playground`)})]})}function d4(e,t){return e.pipe(i(500,mn,{leading:!0,trailing:!0})).subscribe(()=>dm(t))}function f4(){let e=ee(rs,{variables:{isSignedIn:!!w}}),{pathname:t}=o(),n=_e()===`POP`,r=y.useRef(null),i=y.useRef(t);return y.useEffect(()=>{if(!w)return;let e=z.subscribe({query:gs}).pipe(ir()),t=t=>e.pipe(ne(({data:e})=>e&&t(e.viewerChanged)),f()),n=d4(_n(z.subscribe({query:hs}),t(e=>e.unreadNotificationCount)),[ps,no]);return n.add(d4(z.subscribe({query:ic}),[_s,ec])),n.add(d4(t(e=>e.unreadMessageCount),[_s])),n.add(d4(t(e=>e.wallet.version),[tu])),()=>n.unsubscribe()},[]),y.useEffect(()=>{let e=n||t===i.current;i.current=t,e||r.current?.querySelector(`.target:focus`)||(scrollTo(0,0),r.current?.contains(document.activeElement)||r.current?.focus({preventScroll:!0}))},[t,n]),e.data?U.jsxs(pi,{value:e.data,children:[U.jsxs(`div`,{className:`shell`,children:[U.jsxs(`header`,{className:`sidebar`,children:[U.jsx(`button`,{type:`button`,className:`skip primary`,onClick:()=>r.current?.focus(),children:S(`Skip to content`)}),U.jsxs(g,{className:`brand`,to:`/`,children:[U.jsx(`img`,{src:h_,alt:``}),S(`Renao`)]}),U.jsx(o4,{})]}),U.jsx(`main`,{ref:r,tabIndex:-1,children:U.jsx(tg,{attempt:t,children:U.jsx(dn,{})})})]}),U.jsx(ag,{}),U.jsx(p4,{})]}):U.jsx(J,{result:e})}function p4(){let e=le(hp),t=le(ai);return U.jsxs(`div`,{className:`notices`,role:`status`,children:[e&&U.jsx(`p`,{children:S(`The connection is lost. Reconnecting…`)}),t&&U.jsx(`p`,{className:`text`,children:t})]})}function m4(){let{name:e=``}=l(),t=q(mf,{name:e},{keepPlace:!0}),n=t.data?.tag;if(!n)return U.jsx(J,{result:t});let r=U.jsx(W,{className:n.isFollowing?``:`primary`,needsUser:!0,action:()=>p(n.isFollowing?fu:du,{id:n.id},[ud]),children:n.isFollowing?S(`Unfollow`):S(`Follow`)});return U.jsxs(K,{title:`#${n.name}`,aside:r,children:[U.jsx(`p`,{className:`muted`,children:S(`Followers: {n}`,{n:n.followerCount})}),U.jsx(lv,{result:t,of:n.posts,empty:S(`No posts yet.`)})]})}var h4=Y(()=>b(()=>import(`./Account-esPOFyIS.js`),__vite__mapDeps([8,2,3,9]),import.meta.url),`Account`),g4=Y(()=>b(()=>import(`./Admin-CgqwVKZs.js`),__vite__mapDeps([10,3,2,11,12,13]),import.meta.url),`Admin`),_4=Y(()=>b(()=>import(`./Forgotten-CXmzXnca.js`),__vite__mapDeps([14,3,2]),import.meta.url),`Forgotten`),e3=Y(()=>b(()=>import(`./MailedLink-DdvKT3yQ.js`),__vite__mapDeps([15,2,3,9]),import.meta.url),`MailedLink`),t3=Y(()=>b(()=>import(`./Moderation-CXwADpnB.js`),__vite__mapDeps([16,3,2,4,17,7]),import.meta.url),`Moderation`),n3=Y(()=>b(()=>import(`./Nearby-Cyncz5H9.js`),__vite__mapDeps([18,3,2,11,12]),import.meta.url),`Nearby`),r3=Y(()=>b(()=>import(`./PhoneSignIn-Cs7dX6rl.js`),__vite__mapDeps([19,3,2]),import.meta.url),`PhoneSignIn`),i3=Y(()=>b(()=>import(`./Place-CCCVp5Ve.js`),__vite__mapDeps([20,2,3,12,13]),import.meta.url),`Place`),a3=Y(()=>b(()=>import(`./Till-Brc9HOKx.js`),__vite__mapDeps([21,3,2]),import.meta.url),`Till`);function o3(){return w?U.jsx(dr,{to:`/`,replace:!0}):U.jsx(dn,{})}function s3(){return T().site.isMembersOnly?U.jsx(c3,{}):U.jsx(dn,{})}function c3(){let{pathname:e,search:t}=o();return w?U.jsx(dn,{}):U.jsx(dr,{to:`/sign-in`,state:e+t,replace:!0})}function l3({right:e,screen:t}){return hi()[e]?t:U.jsx(eg,{})}function u3(){let[,e,t=``]=/^\/(activate|reset)=(.*)$/.exec(o().pathname)??[];return e?U.jsx(e3,{isReset:e===`reset`,secret:t},t):U.jsx(eg,{})}fr.createRoot(document.getElementById(`root`)).render(U.jsx(y.StrictMode,{children:U.jsx(en,{client:z,children:U.jsx(ht,{children:U.jsx(function(){return U.jsx(ge,{children:U.jsxs(_,{element:U.jsx(f4,{}),children:[U.jsxs(_,{element:U.jsx(o3,{}),children:[U.jsx(_,{path:`sign-in`,element:U.jsx(mh,{},`sign-in`)}),U.jsx(_,{path:`register`,element:U.jsx(mh,{registering:!0},`register`)}),U.jsx(_,{path:`phone`,element:U.jsx(r3,{})})]}),U.jsx(_,{path:`forgotten`,element:U.jsx(_4,{})}),U.jsx(_,{path:`more`,element:U.jsx(s4,{})}),U.jsxs(_,{element:U.jsx(s3,{}),children:[U.jsxs(_,{element:U.jsx(hy,{}),children:[U.jsx(_,{index:!0,element:w?U.jsx(fy,{}):U.jsx(dr,{to:`/newest`,replace:!0})}),U.jsx(_,{path:`newest`,element:U.jsx(py,{order:`NEWEST`},`newest`)}),U.jsx(_,{path:`hot`,element:U.jsx(py,{order:`HOT`},`hot`)}),U.jsx(_,{path:`featured`,element:U.jsx(my,{})})]}),U.jsx(_,{path:`post/:id`,element:U.jsx(e4,{})}),U.jsx(_,{path:`comment/:id`,element:U.jsx(n4,{})}),U.jsx(_,{path:`search/:list?`,element:U.jsx(r2,{})}),U.jsx(_,{path:`tag/:name`,element:U.jsx(m4,{})}),U.jsx(_,{path:`user/:username/:list?`,element:U.jsx(cy,{})}),U.jsx(_,{path:`packet/:id`,element:U.jsx(m1,{})}),U.jsx(_,{path:`places`,element:U.jsx(n3,{})}),U.jsx(_,{path:`place/:id`,element:U.jsx(i3,{})})]}),U.jsxs(_,{element:U.jsx(c3,{}),children:[U.jsx(_,{path:`notifications`,element:U.jsx(__,{})}),U.jsx(_,{path:`messages`,element:U.jsx(m_,{})}),U.jsx(_,{path:`messages/:username`,element:U.jsx(u_,{})}),U.jsx(_,{path:`saved/:list?`,element:U.jsx(_y,{})}),U.jsx(_,{path:`send-packet`,element:U.jsx(d0,{})}),U.jsx(_,{path:`wallet/:list?`,element:U.jsx(m0,{})}),U.jsx(_,{path:`check-in`,element:U.jsx(o1,{})}),U.jsx(_,{path:`account/*`,element:U.jsx(h4,{})}),U.jsx(_,{path:`moderation/*`,element:U.jsx(l3,{right:`isModerator`,screen:U.jsx(t3,{})})}),U.jsx(_,{path:`admin/*`,element:U.jsx(l3,{right:`isAdmin`,screen:U.jsx(g4,{})})}),U.jsx(_,{path:`till`,element:U.jsx(l3,{right:`isCashier`,screen:U.jsx(a3,{})})})]}),U.jsx(_,{path:`*`,element:U.jsx(u3,{})})]})})},{})})})}));export{rm as $,mu as $t,dg as A,T as An,sl as At,fh as B,nl as Bt,p_ as C,pa as Cn,ld as Ct,Z as D,cc as Dn,to as Dt,gg as E,_o as En,rf as Et,hh as F,S as Fn,ou as Ft,th as G,el as Gt,K as H,oc as Ht,eg as I,b as In,so as It,rh as J,ru as Jt,d as K,sc as Kt,J as L,_d as Lt,lg as M,di as Mn,lu as Mt,ig as N,w as Nn,du as Nt,X as O,tl as On,eo as Ot,Y as P,C as Pn,no as Pt,cm as Q,ll as Qt,q as R,ls as Rt,a1 as S,nf as Sn,ao as St,i_ as T,uc as Tn,mo as Tt,ih as U,es as Ut,lh as V,io as Vt,nh as W,al as Wt,W as X,ts as Xt,gm as Y,ef as Yt,p as Z,ns as Zt,t0 as _,fu as _n,ad as _t,ny as a,ga as an,z as at,l1 as b,cd as bn,ho as bt,mv as c,lc as cn,ep as ct,uv as d,po as dn,ac as dt,il as en,tm as et,lv as f,fl as fn,pu as ft,n0 as g,cl as gn,ma as gt,s0 as h,oo as hn,dc as ht,ey as i,cs as in,am as it,cg as j,mi as jn,fd as jt,fg as k,hi as kn,go as kt,fv as l,_a as ln,fs as lt,o0 as m,rd as mn,ro as mt,l2 as n,hc as nn,B as nt,ry as o,ds as on,lp as ot,f0 as p,ul as pn,eu as pt,eh as q,co as qt,oy as r,us as rn,nm as rt,iy as s,gc as sn,up as st,$ as t,td as tn,im as tt,dv as u,ha as un,rl as ut,g1 as v,ol as vn,id as vt,d_ as w,_c as wn,nc as wt,u1 as x,fo as xn,fa as xt,Q as y,dl as yn,uo as yt,ph as z,lo as zt};