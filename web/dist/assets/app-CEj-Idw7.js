const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["./PersonActions-BXwPlzFr.js","./PersonActions-Bj2RUdNE.js","./libraries-C_Usa2CM.js","./rolldown-runtime-Dl_DZoUm.js","./Report-_AyMjXVq.js","./MessageActions-5no9o69r.js","./actions-KvC4YdlD.js","./Pages-DFnX4OVR.js","./Account-BLifSVaQ.js","./passwordFields-BgOFR26J.js","./Admin-DY4lvb1v.js","./locate-BkxkT4wj.js","./placeLine-CKn3DF4J.js","./Sale-xfkkXoIF.js","./Forgotten-DQZ2goz3.js","./MailedLink-A6hLd6Up.js","./Moderation-kZKO9vM6.js","./ReasonForm-DJlxKMIs.js","./Nearby-P5SFuFKp.js","./PhoneSignIn-D2oL9Jp5.js","./Place-TcFd7c7n.js","./Till-P-itmBJY.js"])))=>i.map(i=>d[i]);
import{n as e}from"./rolldown-runtime-Dl_DZoUm.js";import{$t as t,At as s,B,Bt as i,C as a,Ct as o,Dt as n,E as c,Et as l,Ft as u,G,Gt as f,H as p,Ht as r,I,It as ee,Jt as te,Kt as ne,L as re,Lt as ie,M as ae,Mt as g,N as oe,Nt as se,Ot as ce,Pt as le,Q as ue,Qt as de,R as fe,Rt as pe,S as me,St as he,Tt as ge,U as _e,Ut as ar,V as ir,Vt as pn,Wt as rt,X as it,Xt as at,Y as mn,Yt as tr,Z as un,Zt as cn,_t,a as fn,b as gt,bt as hn,ct,dt,en,et,ft,gt as _,h as rr,ht,i as rn,j as an,jt as on,kt as sn,lt,m as ln,mt,n as dn,nn,nt,ot,pt,q as gn,qt as _n,r as er,st,t as nr,tn,tt,ut,v as or,vt as sr,w as cr,wt as lr,x as ur,xt as v,yt as dr,zt as y}from"./libraries-C_Usa2CM.js";(function(){let e=document.createElement(`link`).relList;if(e&&e.supports&&e.supports(`modulepreload`))return;for(let e of document.querySelectorAll(`link[rel="modulepreload"]`))t(e);new MutationObserver(e=>{for(let n of e)if(n.type===`childList`)for(let e of n.addedNodes)e.tagName===`LINK`&&e.rel===`modulepreload`&&t(e)}).observe(document,{childList:!0,subtree:!0});function t(e){var t;if(e.ep)return;e.ep=!0;let n=(t={},e.integrity&&(t.integrity=e.integrity),e.referrerPolicy&&(t.referrerPolicy=e.referrerPolicy),t.credentials=e.crossOrigin===`use-credentials`?`include`:e.crossOrigin===`anonymous`?`omit`:`same-origin`,t);fetch(e.href,n).catch(()=>{})}})();var b=e(nn(),1),fr=n(),pr=`modulepreload`,mr={},hr={},gr=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},x=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e,t){return new URL(e,t).href}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return gr(mr,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?hr[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:pr,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete hr[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(hr[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},_r=(localStorage.getItem(`renao.language`)??navigator.language).startsWith(`zh`),S=_r?`zh-CN`:navigator.language.startsWith(`en`)?navigator.language:`en`,ei=_r?(await x(async()=>{let{chinese:e}=await import(`./chinese-DKlEiTLX.js`);return{chinese:e}},[],import.meta.url)).chinese:void 0;document.documentElement.lang=S;function ti(){localStorage.setItem(`renao.language`,_r?`en`:`zh`),location.reload()}function C(e,t={}){return(ei?.[e]??e).replace(/\{(\w+)\}/g,(e,n)=>t[n]?.toLocaleString(S)??``)}var ni=5e3,ri=`renao.notice`,ii,ai=ie(``);function w(e){ai(e),clearTimeout(ii),ii=setTimeout(ai,ni,``)}w(sessionStorage.getItem(ri)??``),sessionStorage.removeItem(ri);var oi=`renao.token`,T=localStorage.getItem(oi),si=T?{Authorization:`Bearer ${T}`}:{},ci=!1;function li(e){sessionStorage.clear(),function(e){sessionStorage.setItem(ri,e)}(e),location.reload()}function ui(e,t){e?localStorage.setItem(oi,e):localStorage.removeItem(oi),li(t)}async function di(e,t,n=``){ci=!0;try{let r=await e();history.replaceState(null,``,`#${t}`),ui(r,n)}catch(e){throw ci=!1,e}}function fi(){T&&!ci&&ui(null,C(`You have been signed out.`))}addEventListener(`storage`,e=>e.key===oi&&li(``));var pi=b.createContext(null);function E(){return b.use(pi)}function mi(){return E().viewer}function hi(){let{viewer:e}=E(),t=e?.user.role===`ADMIN`;return{isAdmin:t,isModerator:t||e?.user.role===`MODERATOR`,isCashier:t||!!e?.isStaff}}var gi=g`
    fragment Credentials on Viewer {
  id
  email
  pendingEmail
  phone
  hasPassword
}
    `,_i=g`
    fragment Place on Place {
  id
  name
  category
  address
  latitude
  longitude
}
    `,ea=g`
    fragment Staffed on Place {
  ...Place
  staff {
    id
    username
  }
}
    `,D=g`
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
    `,ta=g`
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
    `,na=g`
    fragment Unread on Viewer {
  id
  unreadNotificationCount
  unreadMessageCount
}
    `,ra=g`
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
    `,ia=g`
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
    `,O=g`
    fragment More on PageInfo {
  hasNextPage
  endCursor
}
    `,aa=g`
    fragment Exchange on Conversation {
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
    `,oa=g`
    fragment Stock on Voucher {
  id
  version
  remaining
  endsAt
  myOrder {
    id
  }
}
    `,sa=g`
    fragment Sale on Voucher {
  ...Stock
  name
  price
  faceValue
  stock
  startsAt
}
    `,ca=g`
    fragment Streak on Viewer {
  id
  today
  isCheckedIn
  checkInStreak
}
    `,la=g`
    fragment Balance on Wallet {
  id
  version
  balance
}
    `,k=g`
    fragment PersonRow on User {
  ...Person
  bio
  isFollowing
  isFollower
  isRequested
}
    `,A=g`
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
    `,ua=g`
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
    `,j=g`
    fragment Refusal on UserError {
  code
  reason
  field
  min
  max
  until
}
    `,da=g`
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
    `,M=g`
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
    `,N=g`
    fragment Heart on Likeable {
  id
  likeCount
  likeVersion
  isLiked
}
    `,P=g`
    fragment Reactions on Likeable {
  id
  reactionVersion
  reactions {
    emoji
    count
    isMine
  }
}
    `,fa=g`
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
    `,pa=g`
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
    `,ma=g`
    fragment TopComment on Comment {
  ...Remark
  replies(first: 3) {
    ...ReplyPage
  }
}
    `,F=g`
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
    `,h=g`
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
    `,L=g`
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
    `,ha=g`
    query Credentials {
  viewer {
    ...Credentials
  }
}
    ${gi}`,ga=g`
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
${j}`,_a=g`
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
${j}`,eo=g`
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
${j}`,to=g`
    mutation ResendActivation {
  payload: resendActivation {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,no=g`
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
    ${O}`,ro=g`
    mutation EndSession($id: ID!) {
  payload: endSession(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,io=g`
    mutation EndOtherSessions {
  payload: endSessions(input: {keepCurrent: true}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ao=g`
    query FollowRequests($first: Int! = 20, $after: String) {
  viewer {
    id
    followRequests(first: $first, after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,oo=g`
    query BlockedUsers($after: String) {
  viewer {
    id
    blockedUsers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,so=g`
    query MutedUsers($after: String) {
  viewer {
    id
    mutedUsers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,co=g`
    mutation DeleteAccount($input: DeleteAccountInput!) {
  payload: deleteAccount(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,lo=g`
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
    `,uo=g`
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
    `,fo=g`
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
    ${_i}
${O}`,po=g`
    query ManagedPlace($id: ID!) {
  place(id: $id) {
    ...Staffed
  }
}
    ${ea}
${_i}`,mo=g`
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
    ${j}`,ho=g`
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
    ${_i}
${j}`,go=g`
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
    ${ea}
${_i}
${j}`,_o=g`
    mutation DeletePlace($id: ID!) {
  payload: deletePlace(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,es=g`
    mutation CreateVoucher($input: CreateVoucherInput!) {
  payload: createVoucher(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ts=g`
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
    ${oa}
${j}`,ns=g`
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
    ${ta}
${D}
${O}`,rs=g`
    query OrderByCode($code: String!) {
  serverTime
  voucherOrderByCode(code: $code) {
    ...Order
  }
}
    ${ta}
${D}`,is=g`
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
    ${ta}
${D}
${j}`,as=g`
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
    ${ta}
${D}
${j}`,os=g`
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
    ${na}
${D}`,ss=g`
    mutation Login($input: LoginInput!) {
  payload: login(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,cs=g`
    mutation Register($input: RegisterInput!) {
  payload: register(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ls=g`
    mutation Logout {
  payload: logout {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,us=g`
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
    ${j}`,ds=g`
    mutation RequestPhoneCode($input: RequestPhoneCodeInput!) {
  payload: requestPhoneCode(input: $input) {
    phone
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,fs=g`
    mutation LoginWithPhoneCode($input: LoginWithPhoneCodeInput!) {
  payload: loginWithPhoneCode(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ps=g`
    mutation RequestPasswordReset($input: RequestPasswordResetInput!) {
  payload: requestPasswordReset(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ms=g`
    mutation ResetPassword($input: ResetPasswordInput!) {
  payload: resetPassword(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,hs=g`
    mutation ActivateEmail($input: ActivateEmailInput!) {
  payload: activateEmail(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,gs=g`
    query Notifications($first: Int! = 20, $after: String) {
  viewer {
    ...Unread
    notifications(first: $first, after: $after) {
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
    ${na}
${ra}
${D}
${O}`,_s=g`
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
    ${na}
${j}`,ec=g`
    subscription NotificationReceived {
  notificationReceived {
    id
  }
}
    `,tc=g`
    subscription ViewerChanged {
  viewerChanged {
    ...Unread
    wallet {
      ...Balance
    }
  }
}
    ${na}
${la}`,nc=g`
    query Conversations($first: Int! = 20, $after: String) {
  viewer {
    id
    conversations(first: $first, after: $after) {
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
${O}`,rc=g`
    query Conversation($username: String!, $after: String) {
  user(username: $username) {
    ...Person
    conversationWithViewer {
      ...Exchange
    }
  }
}
    ${D}
${aa}
${ia}
${O}`,ic=g`
    query EndedConversation($id: ID!, $after: String) {
  node(id: $id) {
    __typename
    id
    ...Exchange
  }
}
    ${aa}
${ia}
${O}`,ac=g`
    mutation SendMessage($input: SendMessageInput!) {
  payload: sendMessage(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,oc=g`
    mutation DeleteMessage($id: ID!) {
  payload: deleteMessage(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,sc=g`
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
    ${na}
${j}`,cc=g`
    subscription MessageReceived {
  messageReceived {
    id
  }
}
    `,lc=g`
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
    ${_i}
${O}`,uc=g`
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
    ${_i}
${O}`,dc=g`
    query Place($id: ID!) {
  place(id: $id) {
    ...Place
  }
}
    ${_i}`,fc=g`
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
    ${sa}
${oa}
${O}`,pc=g`
    query Reviews($id: ID!, $after: String) {
  place(id: $id) {
    id
    reviews(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,mc=g`
    subscription VoucherChanged($id: ID!) {
  voucherChanged(id: $id) {
    ...Stock
  }
}
    ${oa}`,hc=g`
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
    ${oa}
${la}
${j}`,gc=g`
    query Streak {
  serverTime
  viewer {
    ...Streak
  }
}
    ${ca}`,_c=g`
    query CheckInDays($year: Int!, $month: Int!) {
  viewer {
    id
    checkInDays(year: $year, month: $month)
  }
}
    `,el=g`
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
    ${ca}
${j}`,tl=g`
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
${O}`,nl=g`
    mutation ResolveReport($input: ResolveReportInput!) {
  payload: resolveReport(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,rl=g`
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
    ${A}
${k}
${D}
${O}`,il=g`
    query Pinned($after: String) {
  pinnedPosts(after: $after) {
    ...PostPage
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,al=g`
    query Words($allowed: Boolean!, $after: String) {
  sensitiveWords(allowed: $allowed, first: 100, after: $after) {
    nodes
    pageInfo {
      ...More
    }
  }
}
    ${O}`,ol=g`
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
${O}`,sl=g`
    mutation AddWords($input: SensitiveWordsInput!) {
  payload: addSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,cl=g`
    mutation RemoveWords($input: SensitiveWordsInput!) {
  payload: removeSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ll=g`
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
    ${j}`,ul=g`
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
    ${j}`,dl=g`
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
    ${j}`,fl=g`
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
    ${j}`,pl=g`
    mutation RemoveContent($input: RemoveContentInput!) {
  payload: removeContent(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,ml=g`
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
    ${A}
${k}
${D}
${j}`,hl=g`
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
    ${A}
${k}
${D}
${j}`,gl=g`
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
    ${A}
${k}
${D}
${j}`,_l=g`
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
    ${F}
${D}`,eu=g`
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
${O}`,tu=g`
    subscription PacketChanged($id: ID!) {
  redPacketChanged(id: $id) {
    ...PacketState
  }
}
    ${F}`,nu=g`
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
    ${la}
${j}`,ru=g`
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
    ${F}
${la}
${j}`,iu=g`
    query Balance {
  viewer {
    id
    wallet {
      ...Balance
    }
  }
}
    ${la}`,au=g`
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
    ${O}`,ou=g`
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
    ${O}`,su=g`
    query Profile($username: String!) {
  user(username: $username) {
    ...Standing
    likesReceived
  }
}
    ${A}
${k}
${D}`,cu=g`
    query UserPosts($username: String!, $after: String) {
  user(username: $username) {
    id
    posts(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,lu=g`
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
    ${O}`,uu=g`
    query Followers($username: String!, $after: String) {
  user(username: $username) {
    id
    people: followers(after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,du=g`
    query Following($username: String!, $after: String) {
  user(username: $username) {
    id
    people: following(after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,fu=g`
    query InCommon($username: String!, $after: String) {
  user(username: $username) {
    id
    people: commonFollowing(after: $after) {
      ...PeoplePage
    }
  }
}
    ${ua}
${k}
${D}
${O}`,pu=g`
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
    ${A}
${k}
${D}
${O}`,mu=g`
    query SuggestUsers($prefix: String!) {
  findUsers(prefix: $prefix, first: 5) {
    nodes {
      id
      username
      displayName
    }
  }
}
    `,hu=g`
    mutation Follow($id: ID!) {
  payload: follow(input: {id: $id}) {
    ...Followed
  }
}
    ${da}
${j}`,gu=g`
    mutation Unfollow($id: ID!) {
  payload: unfollow(input: {id: $id}) {
    ...Followed
  }
}
    ${da}
${j}`,_u=g`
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
    ${A}
${k}
${D}
${j}`,ed=g`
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
    ${A}
${k}
${D}
${j}`,td=g`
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
    ${A}
${k}
${D}
${j}`,nd=g`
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
    ${A}
${k}
${D}
${j}`,rd=g`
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
    ${A}
${k}
${D}
${j}`,id=g`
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
    ${A}
${k}
${D}
${j}`,ad=g`
    mutation Report($input: ReportInput!) {
  payload: report(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,od=g`
    query CountView($id: ID!) {
  post(id: $id) {
    id
  }
}
    `,sd=g`
    query Thread($id: ID!) {
  nodes(ids: [$id]) {
    __typename
    ...PostCard
  }
}
    ${h}
${M}
${N}
${P}
${D}
${F}`,cd=g`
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
    ${ma}
${fa}
${M}
${N}
${P}
${D}
${pa}
${O}`,ld=g`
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
    ${ma}
${fa}
${M}
${N}
${P}
${D}
${pa}
${O}
${h}
${F}`,ud=g`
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
    ${pa}
${fa}
${M}
${N}
${P}
${D}
${O}`,dd=g`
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
    ${ma}
${fa}
${M}
${N}
${P}
${D}
${pa}
${O}
${j}`,fd=g`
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
    ${fa}
${M}
${N}
${P}
${D}
${j}`,pd=g`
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
    ${fa}
${M}
${N}
${P}
${D}
${j}`,md=g`
    query Feed($after: String) {
  viewer {
    id
    feed(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,hd=g`
    query Posts($order: PostOrder!, $after: String) {
  posts(order: $order, after: $after) {
    ...PostPage
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,gd=g`
    query Featured($after: String) {
  featuredPosts(after: $after) {
    ...PostPage
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,_d=g`
    query Bookmarks($after: String) {
  viewer {
    id
    list: bookmarks(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,ef=g`
    query LikedPosts($after: String) {
  viewer {
    id
    list: likedPosts(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,tf=g`
    query FollowedPosts($after: String) {
  viewer {
    id
    list: followedPosts(after: $after) {
      ...PostPage
    }
  }
}
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,nf=g`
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
    ${h}
${M}
${N}
${P}
${D}
${F}
${O}`,rf=g`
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
    ${ua}
${k}
${D}
${O}`,af=g`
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
${O}`,of=g`
    mutation CreatePost($input: CreatePostInput!) {
  payload: createPost(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,sf=g`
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
    ${h}
${M}
${N}
${P}
${D}
${F}
${j}`,cf=g`
    mutation DeletePost($id: ID!) {
  payload: deletePost(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${j}`,lf=g`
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
    ${j}`,uf=g`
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
    ${j}`,df=g`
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
    ${N}
${j}`,ff=g`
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
    ${N}
${j}`,pf=g`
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
    ${P}
${j}`,mf=g`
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
    ${P}
${j}`,hf=g`
    subscription Hearts($ids: [ID!]!) {
  likeCountChanged(ids: $ids) {
    ...Heart
  }
}
    ${N}`,gf=g`
    subscription ReactionsChanged($ids: [ID!]!) {
  reactionsChanged(ids: $ids) {
    ...Reactions
  }
}
    ${P}`,_f=g`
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
    `,ep=g`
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
    ${L}
${h}
${M}
${N}
${P}
${D}
${F}
${O}`,tp={Followable:[`Post`,`Tag`,`User`],Likeable:[`Comment`,`Post`],Node:[`Comment`,`Conversation`,`Message`,`Notification`,`Place`,`Post`,`RedPacket`,`Report`,`Tag`,`User`,`Voucher`,`VoucherOrder`,`Wallet`]},np={Comment:{fields:{replies:y(),likers:y([`order`])}},Complaint:{merge:!0},Conversation:{fields:{messages:y()}},LedgerTotals:{merge:!0},Place:{fields:{reviews:y(),vouchers:y([`onSale`])}},Post:{fields:{comments:y([`order`]),followers:y(),likers:y([`order`])}},Query:{fields:{findUsers:y([`prefix`]),pinnedPosts:y(),featuredPosts:y(),moderationLog:y(),users:y([`role`,`isSuspended`]),places:y([`category`,`name`]),nearbyPlaces:y([`latitude`,`longitude`,`radiusMeters`,`category`]),posts:y([`order`]),reports:y([`status`]),searchPosts:y([`query`,`order`]),ledgerEntries:y([`from`,`to`,`kind`])}},Reaction:{fields:{users:y()}},RedPacket:{fields:{claims:y()}},Relationship:{merge:!0},Site:{merge:!0},Tag:{fields:{posts:y(),followers:y()}},TextFragment:{merge:!0},TextPart:{merge:!0},Traffic:{merge:!0},TrafficDay:{merge:!0},User:{fields:{comments:y(),followers:y(),following:y(),commonFollowing:y(),posts:y()}},Viewer:{fields:{blockedUsers:y(),bookmarks:y(),feed:y(),followedPosts:y(),likedPosts:y(),conversations:y(),mutedUsers:y(),notifications:y([`kind`]),sessions:y(),followRequests:y(),voucherOrders:y()}},Voucher:{fields:{orders:y()}},Wallet:{fields:{entries:y()}}};function rp(e){let t=e.merge;return{...e,merge(e,n,r){let i=t(e,n,r),a=e?.edges.findIndex(({cursor:e})=>e===i.edges.at(-1)?.cursor)??-1;return e&&a>=0?{...e,edges:[...i.edges,...e.edges.slice(a+1)]}:i}}}var R=new ee({possibleTypes:tp,typePolicies:{...np,Conversation:{fields:{messages:rp(np.Conversation.fields.messages)}},Wallet:{fields:{entries:rp(np.Wallet.fields.entries)}}}}),ip={likeVersion:N,reactionVersion:P},ap={Post:ip,Comment:ip,RedPacket:{version:F},Voucher:{version:oa},Wallet:{version:la}};function op(e){if(typeof e==`object`&&e){Object.values(e).forEach(op);for(let[t,n]of Object.entries(ap[String(e.__typename)]??{})){let r=t in e&&R.readFragment({id:`${e.__typename}:${e.id}`,fragment:n});r&&Number(r[t])>Number(e[t])&&Object.assign(e,r)}}}var sp=new pe((e,t)=>t(e).pipe(pn(({data:e})=>op(e)))),cp=0,lp=new pe((e,t)=>t(e).pipe(pn(({data:e})=>{typeof e?.serverTime==`string`&&(cp=Date.parse(e.serverTime)-Date.now())}))),up=te(100).pipe(ar());function dp(e){let t=up.subscribe(e);return()=>t.unsubscribe()}function fp(e){return b.useSyncExternalStore(dp,()=>e(Date.now()+cp))}function pp(e){return fp(t=>e?Math.max(0,Math.ceil((Date.parse(e)-t)/1e3)):0)}var mp=100;function hp(e){return typeof e!=`object`||!e?0:`edges`in e&&Array.isArray(e.edges)?e.edges.length:Math.max(0,...Object.values(e).map(hp))}var gp=new pe((e,t)=>{let{query:n,variables:r}=e;if(r.first&&!r.after){let t=hp(R.readQuery({query:n,variables:r,returnPartialData:!0}));e.variables={...r,first:Math.min(Math.max(t,r.first),mp)}}return t(e)}),_p=new URL(`graphql`,location.href).href,em=2e4,tm=5e3,nm=new Set([`Site`,`Notifications`,`Conversations`,`Conversation`,`Balance`,`Entries`,`Streak`]),rm=ie(!1);function im(){z.refetchQueries({include:`active`,onQueryUpdated:e=>nm.has(e.queryName??``)||!!e.getCurrentResult().error}).catch(()=>{})}var am=dt({url:_p.replace(/^http/,`ws`),connectionParams:si,lazy:!1,retryAttempts:1/0,shouldRetry:()=>!0,retryWait:e=>new Promise(t=>setTimeout(t,Math.min(500*2**e,5e3)*(.5+Math.random()))),on:{closed:e=>e.code===ft.Forbidden?fi():rm(!0),connected:()=>{rm()&&setTimeout(im),rm(!1)}}}),om=new pe((e,t)=>t(e).pipe(rt({delay:tm}))),z=new le({cache:R,link:pe.from([gp,sp,lp,new mt(({error:e})=>{u.is(e)&&e.errors[0]?.extensions?.code===`UNAUTHENTICATED`&&fi()}),pe.split(({operationType:e})=>e===`subscription`,om.concat(new pt(am)),new se({uri:_p,headers:si,fetch:(e,t)=>fetch(e,{...t,signal:AbortSignal.any([AbortSignal.timeout(em),...t?.signal?[t.signal]:[]])})}))])}),sm=new Intl.NumberFormat(S,{notation:`compact`}).format;function cm(e){return new Date(e).toLocaleString(S,{dateStyle:`medium`,timeStyle:`short`})}function lm(e,t){return new Date(e).toLocaleDateString(S,{...t,timeZone:`UTC`})}function um(e,t){return new Date(Date.parse(e)+t*864e5).toISOString().slice(0,10)}function dm(e){let t=new Date(e*1e3).toISOString().slice(11,19);return e<86400?t:C(`{days}d {clock}`,{days:Math.floor(e/86400),clock:t})}function fm(e){let[t,n,r]=e<1e3?[e,`meter`,0]:[e/1e3,`kilometer`,1];return t.toLocaleString(S,{style:`unit`,unit:n,maximumFractionDigits:r})}var pm={ALREADY_REDEEMED:`This voucher has been used already.`,CAPTCHA_REQUIRED:`Type the digits in the picture.`,EXPIRED:`It is over.`,IDEMPOTENCY_CONFLICT:`An earlier attempt went through. Check it before you send again.`,INSUFFICIENT_FUNDS:`Your wallet holds too little.`,NOT_ACTIVATED:`Confirm your email address first, under Account.`,NOT_FOUND:`This is not here, or no longer.`,NOT_STARTED:`It has not started yet.`,SOLD_OUT:`None are left.`,BLANK:`This can't be empty.`,TOO_SHORT:`Too short. It needs at least {min} characters.`,TOO_LONG:`Too long. The limit is {max} characters.`,TOO_MANY:`Too many. The limit is {max}.`,OUT_OF_RANGE:`It must be from {min} to {max}.`,BAD_CHARACTERS:`It holds characters that can't be saved.`,BAD_URL:`That is not a web address that can be used here.`,BAD_AMOUNT:`The amount is zero, or too large.`,BAD_TIME:`That time can't be used.`,IN_THE_PAST:`That time has passed.`,TOO_FAR_AHEAD:`It must be within {max} days from now.`,ENDS_BEFORE_START:`The end must be after the start.`,CONFLICTING_INPUT:`Those choices don't go together.`,IN_USE:`That is in use already.`,WRONG_LOGIN:`The username or the password is wrong.`,WRONG_PASSWORD:`That is not your password.`,PASSWORD_NEEDED:`Type your password to confirm.`,WRONG_CODE:`The code is wrong, or too old.`,WRONG_CAPTCHA:`Those were not the digits. Here is a new picture.`,CREDENTIALS_CHANGED:`Your password or address has just been changed. Try again.`,DEAD_LINK:`This link is incomplete, used up or too old. Ask for a new one.`,USERNAME_TAKEN:`That name is taken.`,USERNAME_CHARACTERS:`Use only letters and digits, with _ . or - between them.`,USERNAME_IS_PHONE:`A phone number can't be a username.`,USERNAME_WORD:`It holds a word that is not allowed here.`,RENAMED_RECENTLY:`You can change it again after {until}.`,BAD_EMAIL:`Type one address, such as name@example.com.`,EMAIL_TAKEN:`Another account has confirmed that address.`,MAILBOX_BARRED:`That mailbox belongs to a suspended account.`,BAD_PHONE:`That is not a valid number. Try it with + and the country code.`,NOT_MOBILE:`That is not a mobile number.`,REGISTRATION_CLOSED:`This site takes no new members.`,MANAGED_ACCOUNT:`Your password and address are kept by the app that you signed in with.`,SUSPENDED:`This account is suspended.`,SUSPENDED_UNTIL:`This account is suspended until {until}.`,ACCOUNT_DELETED:`That account has been deleted.`,OPEN_PACKET:`A red packet of yours is still open. Wait until it is empty or over.`,BALANCE_LEFT:`Your wallet still holds money. Spend it, or give it up.`,ONESELF:`You can't do that to yourself.`,BLOCKED:`One of you has blocked the other.`,NOT_YOURS:`That is someone else's.`,APPROVAL_NEEDED:`This person approves their followers.`,LIST_FULL:`You have reached the limit of {max}. Remove some first.`,OTHERS_LIST_FULL:`That person follows too many people already.`,POSTING_CLOSED:`Only the site itself posts here.`,UNKNOWN_EMOJI:`This site does not offer that emoji.`,OUTRANKED:`That takes a higher role than theirs.`,ALREADY_RESOLVED:`Another moderator has decided otherwise.`,REMOVED_BY_MODERATOR:`A moderator has removed it.`,HAS_IMAGES:`A post with images can't change its author.`,FILE_TOO_LARGE:`The file is too large. The limit is {max} bytes.`,IMAGE_FORMAT:`That is not a JPEG, PNG, GIF or WebP image.`,IMAGE_HEIC:`HEIC images can't be read. Save it as a JPEG.`,IMAGE_DAMAGED:`The image is damaged or incomplete.`,IMAGE_TOO_LARGE:`The image has too many pixels or frames. Save a smaller one.`,UPLOAD_GONE:`An image has expired. Remove it, and add it again.`,TOO_MANY_UPLOADS:`You have {max} unused images. Use some, or wait a day.`,TOO_LITTLE_FOR_SHARES:`That is too little for so many shares.`,UNEVEN_SHARES:`That does not divide into equal shares.`,MORE_SHARES_THAN_RECIPIENTS:`There are more shares than people.`,FOLLOWERS_ONLY:`It is for followers.`,RECIPIENTS_ONLY:`It is for the people whom it names.`,WALLET_FULL:`The wallet can't hold any more.`,REFUNDED:`This voucher has been refunded.`},mm={BAD_USER_INPUT:`That value can't be used.`,FORBIDDEN:`Your account may not do this.`,RATE_LIMITED:`That is too many for now. Try again {wait}.`,UNAUTHENTICATED:`Sign in first.`,UNAVAILABLE:`The server is not answering. Try again.`},hm=class extends Error{cause;constructor(e,t=``){super(t),this.cause=e}};function gm(e){return e instanceof hm?e.cause:u.is(e)?{code:`INTERNAL`,...e.errors[0]?.extensions}:{code:`UNAVAILABLE`}}function m(e){if(e instanceof hm&&e.message)return e.message;let{code:t,reason:n=t,min:r,max:i,until:a,retryAfterSeconds:o=1}=gm(e);return C(pm[n]??mm[t]??`Something went wrong. Try again.`,{min:r??``,max:i??``,until:a?cm(a):``,wait:function(e){let[t,n]=e<60?[1,`second`]:e<7200?[60,`minute`]:[3600,`hour`];return new Intl.RelativeTimeFormat(S).format(Math.ceil(e/t),n)}(o)})}var _m=new Map;async function eh(e,t=()=>!0){for(let t of e)_m.delete(t);let n=e.map(e=>en(e)?.name?.value),r=[...z.getObservableQueries(`active`)].filter(e=>n.includes(e.queryName)&&t(e.variables));await Promise.allSettled(r.map(e=>e.refetch()))}async function V(e,t,n=[]){let{data:r}=await z.mutate({mutation:e,variables:t}),i=r?.payload,[a]=i.userErrors;if(a)throw new hm(a);return await eh(n),i}var H=ut(),th=b.createContext(w);function nh(){let e=lr(),{pathname:t,search:n}=o();return T?void 0:()=>e(`/sign-in`,{state:t+n})}function rh(e){return e.detail>1}function ih(e){let[t,n]=b.useState(!1),r=b.useRef(!1);return[t,async function(t){r.current||(r.current=!0,n(!0),await t().catch(e),r.current=!1,n(!1))}]}function U({action:e,needsUser:t,asks:n,...r}){let i=b.use(th),[a,o]=ih(e=>i(m(e))),s=nh();return H.jsx(`button`,{type:`button`,"aria-busy":a,onClick:function(r){t&&s?s():rh(r)||n&&!confirm(n)||o(e)},...r})}function ah({of:e,submit:t,label:n,className:r=`card stack`,tools:i,waiting:a,children:o}){let s=b.useRef(null),[c,l]=b.useState(``),[u,G]=ih(e=>l(function(e,t){let n=e?.elements.namedItem(gm(t).field??``);n?.setAttribute(`aria-invalid`,`true`),n?.focus();let r=n?.labels?.[0]?.textContent;return r?C(`{what}: {cause}`,{what:r,cause:m(t)}):m(t)}(s.current,e)));async function f(){l(``),s.current?.querySelector(`[aria-invalid]`)?.removeAttribute(`aria-invalid`),await e.send(t)}return H.jsxs(`form`,{ref:s,className:r,onKeyDown:oh,onSubmit:e=>{e.preventDefault(),a||G(f)},children:[o,c&&H.jsx(`p`,{className:`failure text`,role:`alert`,children:c}),e.isUnsure&&!u&&H.jsx(`p`,{className:`muted`,children:C(`This may have gone through. Sending it again within a day won't make a second one.`)}),H.jsxs(`div`,{className:`row wrap`,children:[i,H.jsx(`button`,{type:`submit`,className:i?`primary end`:`primary grow`,"aria-busy":u||a,onClick:e=>rh(e)&&e.preventDefault(),children:n})]})]})}function oh(e){e.key===`Enter`&&(e.ctrlKey||e.metaKey)&&e.currentTarget.requestSubmit()}function W({label:e,hint:t,onValue:n,...r}){let i=b.useId();return H.jsxs(`div`,{className:`field`,children:[H.jsx(`label`,{htmlFor:i,children:e}),H.jsx(`input`,{id:i,"aria-describedby":t&&`${i}-hint`,onChange:e=>n(e.currentTarget.value),...r}),t&&H.jsx(`small`,{id:`${i}-hint`,children:t})]})}function sh({label:e,onValue:t,...n}){let r=b.useId();return H.jsxs(`div`,{className:`field`,children:[H.jsx(`label`,{htmlFor:r,children:e}),H.jsx(`textarea`,{id:r,onChange:e=>t(e.currentTarget.value),...n})]})}function ch({label:e,options:t,compact:n,onValue:r,...i}){let a=b.useId();return H.jsxs(`div`,{className:n?`compact`:`field`,children:[H.jsx(`label`,{htmlFor:a,className:n?`unseen`:``,children:e}),H.jsx(`select`,{id:a,onChange:e=>r(e.currentTarget.value),...i,children:Object.entries(t).map(([e,t])=>H.jsx(`option`,{value:e,children:t},e))})]})}function lh({label:e,value:t,onValue:n,...r}){return H.jsxs(`label`,{className:`row`,children:[H.jsx(`input`,{type:`checkbox`,checked:t,onChange:e=>n(e.currentTarget.checked),...r}),e]})}function uh(e){return e?new Date(e).toISOString():null}function d({title:e,aside:t,children:n}){return H.jsxs(H.Fragment,{children:[H.jsx(`title`,{children:`${e} · ${C(`Renao`)}`}),H.jsxs(`div`,{className:`row heading`,children:[H.jsx(`h1`,{className:`grow text`,children:e}),t]}),n]})}function dh({tabs:e}){return H.jsx(`nav`,{className:`tabs`,"aria-label":C(`Lists`),children:Object.entries(e).map(([e,t])=>t&&H.jsx(_t,{to:e,end:!0,children:t},e))})}var fh=`renao.draft.`,ph=new Map;function mh(e){return JSON.parse(localStorage.getItem(e)??`{}`)}function hh(e){let t=E().viewer?.id,{get:n,set:r,watch:i}=b.useMemo(()=>function(e){let t=e&&ph.get(e)||new de(e&&mh(e).value);return e&&ph.set(e,t),{get:()=>t.value,set(n){t.next(n),e&&function(e,t){t===void 0?localStorage.removeItem(e):localStorage.setItem(e,JSON.stringify({value:t,savedAt:Date.now()}))}(e,n)},watch(e){let n=t.subscribe(e);return()=>n.unsubscribe()}}}(e&&`${fh}${t}.${e}`),[t,e]);return{value:b.useSyncExternalStore(i,n),get:n,set:r}}function gh(e=1/0){for(let t of Object.keys(localStorage))t.startsWith(fh)&&(mh(t).savedAt??0)<e&&localStorage.removeItem(t)}function _h(){return ot(ct(16))}gh(Date.now()-6048e5),addEventListener(`storage`,({key:e})=>e&&ph.get(e)?.next(mh(e).value));var eg=0;addEventListener(`beforeunload`,()=>{eg=Date.now()});function tg(e,t){let n=hh(t),r={...e,...n.value?.changes},i=()=>({...e,...n.get()?.changes}),a=e=>n.set({...n.get(),changes:{...n.get()?.changes,...e(i())}});return{values:r,isUnsure:!!t&&!!n.value?.key,bind:e=>({name:e,value:r[e],onValue:t=>a(()=>({[e]:t}))}),set:a,send:async function(t){let[r,a]=[i(),n.get()?.key],o=Date.now(),s=a??_h();n.set({...n.get(),key:s});try{await t(r,s)}catch(e){throw(gm(e).field===`idempotencyKey`||e instanceof hm&&!a)&&n.set({...n.get(),key:void 0}),e}if(eg>=o)return;let c=function(e,t,n){let r=Object.entries(n).filter(([e,n])=>n!==t[e]);return Object.fromEntries(r.map(([n,r])=>{let i=String(t[n]);return[n,n===`body`&&!e[n]&&r.startsWith(i)?r.slice(i.length):r]}))}(e,r,i());n.set(Object.keys(c).length>0?{changes:c}:void 0)}}}function ng(){let[e,t]=b.useState(null),[n,r]=b.useState(``);async function i(){t((await V(us,{})).captcha),r(``)}return{guard:async function(r){try{let i=await r(e&&{id:e.id,answer:n});return t(null),i}catch(t){throw(e||gm(t).code===`CAPTCHA_REQUIRED`)&&await i(),t}},field:e&&H.jsxs(H.Fragment,{children:[H.jsxs(`div`,{className:`row wrap`,children:[H.jsx(`img`,{className:`captcha`,src:e.imageUrl,width:240,height:80,alt:C(`Five digits`)}),H.jsxs(U,{className:`quiet`,action:i,children:[H.jsx(cr,{}),` `,C(`Another picture`)]})]}),H.jsx(W,{label:C(`Five digits`),name:`captcha`,value:n,onValue:r,inputMode:`numeric`,autoComplete:`off`,required:!0})]})}}function rg({registering:e=!1}){let{site:t}=E(),n=o().state,r=tg({username:``,email:``,password:``}),i=ng(),a=C(e?`Register`:`Sign in`),s=(e,t)=>H.jsx(_,{className:`button quiet`,to:e,state:n,children:t});return H.jsxs(d,{title:a,children:[H.jsxs(ah,{of:r,submit:function({email:t,...r}){let a=n=>e?V(cs,{input:{...r,captcha:n,email:t||null}}):V(ss,{input:{...r,captcha:n}}),o=t&&C(`Open the link that we have mailed to {email}.`,{email:t});return di(async()=>(await i.guard(a)).token,n??(e?`/newest`:`/`),o)},label:a,children:[H.jsx(W,{label:C(`Username`),hint:e?void 0:C(`Your email address or phone number works too.`),...r.bind(`username`),autoComplete:`username`,autoCapitalize:`none`,required:!0}),e&&H.jsx(W,{label:C(`Email, if you like`),hint:C(`Without one, a forgotten password can't be reset.`),...r.bind(`email`),type:`email`,autoComplete:`email`}),H.jsx(W,{label:C(`Password`),hint:e?C(`At least 8 characters.`):void 0,...r.bind(`password`),type:`password`,autoComplete:e?`new-password`:`current-password`,required:!0}),i.field]}),e&&s(`/sign-in`,C(`Have an account? Sign in`)),!e&&t.isRegistrationOpen&&s(`/register`,C(`New here? Register`)),t.hasPhoneSignIn&&s(`/phone`,C(`Use a phone number`)),!e&&s(`/forgotten`,C(`Forgot your password?`))]})}function K(e,t,{keepPlace:n=!1}={}){let r=JSON.stringify(t),[i]=b.useState(ge()===`POP`&&n&&(_m.get(e)?.has(r)??!1)),a=s(e,{variables:t,refetchWritePolicy:`merge`,fetchPolicy:i?`cache-first`:`cache-and-network`,nextFetchPolicy:(e,{reason:t})=>t===`variables-changed`?`cache-and-network`:`cache-first`}),o=!a.loading&&!a.error;return b.useEffect(()=>{n&&o&&function(e,t){_m.set(e,(_m.get(e)??new Set).add(t))}(e,r)},[n,o,e,r]),a}function q(e){return e?.displayName??C(`Deleted account`)}function ig({user:e}){let t=e?.avatar?.thumbnailUrl??e?.avatarUrl;if(t)return H.jsx(`img`,{className:`avatar`,src:t,alt:``,loading:`lazy`,referrerPolicy:`no-referrer`});let n=[...e?.username??``].reduce((e,t)=>(e*31+t.charCodeAt(0))%360,0),r=new Intl.Segmenter().segment(e?.displayName??``).containing(0)?.segment.toUpperCase();return H.jsx(`span`,{className:`avatar`,style:{"--hue":n},"data-initial":r,"aria-hidden":!0})}function ag({user:e,detail:t,absent:n=q(null),children:r}){return H.jsxs(`div`,{className:`row wrap person`,children:[H.jsx(ig,{user:e}),H.jsxs(`div`,{className:`grow lines`,children:[e?H.jsx(_,{className:`clip name`,to:`/user/${e.username}`,children:e.displayName}):H.jsx(`b`,{className:`clip`,children:n}),H.jsx(`span`,{className:`muted clip`,children:t})]}),r&&H.jsx(`div`,{className:`row end`,children:r})]})}function og({children:e}){return H.jsxs(`div`,{className:`state`,children:[H.jsx(rn,{}),H.jsx(`p`,{children:e})]})}function sg({error:e,retry:t}){return H.jsxs(`div`,{className:`state`,role:`alert`,children:[H.jsx(it,{}),H.jsx(`p`,{children:m(e)}),H.jsx(U,{action:t,children:C(`Try again`)})]})}function cg(){return H.jsx(`div`,{className:`state`,children:H.jsx(`div`,{className:`spinner`,role:`progressbar`,"aria-label":C(`Loading`)})})}function lg(){return H.jsx(d,{title:C(`Not found`),children:H.jsx(og,{children:C(`This is not here, or no longer.`)})})}function J({result:e}){return e.loading?H.jsx(cg,{}):e.error?H.jsx(sg,{error:e.error,retry:()=>e.refetch()}):H.jsx(lg,{})}function Y(e,t){return b.lazy(async()=>({default:(await e())[t]}))}var ug=class extends b.Component{state={};static getDerivedStateFromError(e){return{error:e}}static getDerivedStateFromProps({attempt:e},t){return e===t.attempt?null:{attempt:e,error:void 0}}render(){return this.state.error?H.jsx(sg,{error:this.state.error,retry:async()=>location.reload()}):H.jsx(b.Suspense,{fallback:H.jsx(cg,{}),children:this.props.children})}},dg=ie(void 0);function fg(e,t){dg({id:(dg()?.id??0)+1,title:e,content:t})}function pg(e){dg(void 0),e&&w(e)}function mg(){let e=ce(dg),t=b.useRef(null),n=o();return b.useEffect(()=>{n&&pg()},[n]),b.useEffect(()=>{if(!e)return t.current?.close();t.current?.showModal(),t.current?.querySelector(`h2`)?.focus()},[e]),H.jsx(`dialog`,{ref:t,className:`card`,closedby:`any`,"aria-label":e?.title,onClose:()=>t.current?.open||pg(),children:e&&H.jsx(hg,{sheet:e},e.id)})}function hg({sheet:e}){let[t,n]=b.useState(``);return H.jsxs(`div`,{className:`stack`,children:[H.jsxs(`div`,{className:`row`,children:[H.jsx(`h2`,{className:`grow text`,tabIndex:-1,children:e.title}),H.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Close`),onClick:()=>pg(),children:H.jsx(er,{})})]}),t&&H.jsx(`p`,{className:`failure text`,role:`alert`,children:t}),H.jsx(th,{value:n,children:H.jsx(ug,{children:e.content})})]})}function gg({title:e,children:t}){return H.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Options`),"aria-haspopup":`dialog`,onClick:()=>fg(e,H.jsx(`div`,{className:`menu`,children:t})),children:H.jsx(gn,{})})}function _g({icon:e,label:t,action:n,asks:r,done:i}){return H.jsxs(U,{className:`entry`,asks:r,action:()=>n().then(()=>pg(i??C(`Done.`))),children:[H.jsx(e,{}),` `,t]})}function e_({icon:e,label:t,className:n=`entry`,children:r}){return H.jsxs(`button`,{type:`button`,className:n,"aria-haspopup":`dialog`,onClick:()=>fg(t,r),children:[H.jsx(e,{}),` `,t]})}var t_=Y(()=>x(()=>import(`./PersonActions-BXwPlzFr.js`),__vite__mapDeps([0,1,2,3,4]),import.meta.url),`PersonActions`);function n_({user:e}){let{viewer:t}=E();return!t||t.user.id===e.id?null:H.jsx(gg,{title:e.displayName,children:H.jsx(t_,{username:e.username,inFull:!0})})}var r_=5,i_=/(?<![\w/])([@＠#＃])([\p{L}\p{M}\p{N}_.-]{0,64})$/u;function a_(e){return e.normalize(`NFKC`).toLowerCase()}function o_({prompt:e,value:t,onValue:n,isChat:r,...i}){let a=b.useId(),o=b.useRef(null),[c,l]=b.useState(0),[u,G]=b.useState(0),{start:f,suggestions:p}=function(e){let t=i_.exec(e),[n,r]=[t?.[1]?.normalize(`NFKC`),t?.[2]??``],i=s(mu,n===`@`&&r?{variables:{prefix:r},fetchPolicy:`no-cache`}:on).data,a=s(_f,n===`#`?{fetchPolicy:`cache-and-network`}:on).data,o=[];return n===`@`&&r&&i?o=i.findUsers.nodes.map(e=>({text:`@${e.username}`,detail:e.displayName})):n===`#`&&a&&(o=[...new Set([...a.viewer?.followedTags??[],...a.trendingTags].map(({name:e})=>e))].filter(e=>a_(e).startsWith(a_(r))).map(e=>({text:`#${e}`}))),{start:t?.index??0,suggestions:o.slice(0,r_)}}(r?``:t.slice(0,c)),B=p[u];function I({text:e}){o.current?.setRangeText(`${e} `,f,c,`end`),n(o.current?.value??t),l(0)}return H.jsxs(`div`,{className:`text-box`,children:[H.jsx(`textarea`,{ref:o,"aria-label":e,placeholder:e,enterKeyHint:r?`send`:void 0,"aria-autocomplete":r?void 0:`list`,"aria-controls":B&&a,"aria-activedescendant":B&&`${a}-${u}`,value:t,onChange:({currentTarget:e})=>{n(e.value),l(e.selectionStart),G(0)},onSelect:({currentTarget:e})=>l(t=>t===e.selectionStart?t:0),onBlur:()=>l(0),onKeyDown:function(e){if(e.nativeEvent.isComposing||e.keyCode===229||e.shiftKey||e.ctrlKey||e.metaKey)return;let t=e=>G((u+e+p.length)%p.length),n=B?{ArrowDown:()=>t(1),ArrowUp:()=>t(-1),Enter:()=>I(B),Tab:()=>I(B),Escape:()=>l(0)}:{Enter:r?()=>o.current?.form?.requestSubmit():void 0};n[e.key]&&e.preventDefault(),n[e.key]?.()},...i}),B&&H.jsx(`div`,{id:a,className:`suggestions`,role:`listbox`,"aria-label":C(`Suggestions`),children:p.map((e,t)=>H.jsxs(`button`,{id:`${a}-${t}`,type:`button`,role:`option`,className:`entry`,tabIndex:-1,"aria-selected":t===u,onMouseDown:e=>e.preventDefault(),onClick:()=>I(e),children:[H.jsx(`b`,{className:`clip`,children:e.text}),` `,H.jsx(`span`,{className:`muted clip`,children:e.detail})]},e.text))})]})}var s_={body:``,queue:[]},c_=new Set;function l_({draftName:e,send:t,onEmptied:n,...r}){let i=function(e,t,n){let r=hh(e),i=b.useRef(!1);function a(e){let t=r.get()??s_,n={...t,...e(t)};r.set(n.body||n.queue.length>0?n:void 0)}let o=e=>a(({queue:t})=>({queue:t.filter(t=>t.key!==e)})),s=(e,t)=>a(({queue:n})=>({queue:n.map(n=>n.key===e?{...n,...t}:n)}));async function c({key:e,body:a,queuedAt:c}){if(Date.now()-c>828e5)return s(e,{failure:C(`This has waited for a day. Check that it did not arrive.`),isUnsure:!1});try{await t(a,e),o(e),r.get()||n?.()}catch(t){let{code:n,field:r}=gm(t);if(r===`idempotencyKey`)return o(e);s(e,{failure:m(t),isUnsure:n===`UNAVAILABLE`||n===`INTERNAL`}),i.current||w(C(`What you wrote is waiting where you left it. {cause}`,{cause:m(t)}))}}async function l(){if(!c_.has(e)){c_.add(e);for(let e=r.get()?.queue[0];e&&!e.failure;e=r.get()?.queue[0])await c(e);c_.delete(e)}}let u=b.useEffectEvent(()=>{let e=r.get()?.queue[0];e?.isUnsure&&s(e.key,{failure:void 0}),l()});b.useEffect(()=>(i.current=!0,u(),()=>{i.current=!1}),[]);function G(e){e(),l()}return{...r.value??s_,type:e=>a(()=>({body:e})),enqueue:()=>G(()=>a(({body:e,queue:t})=>e.trim()&&t.length<20?{body:``,queue:[...t,{key:_h(),body:e,queuedAt:Date.now()}]}:{})),retry:({key:e,isUnsure:t,queuedAt:n})=>G(()=>s(e,{failure:void 0,queuedAt:t?n:Date.now()})),takeBack:e=>G(()=>{a(({body:t})=>({body:t?`${e.body}
${t}`:e.body})),o(e.key)})}}(e,t,n);return H.jsxs(`form`,{className:`inline`,onKeyDown:oh,onSubmit:e=>{e.preventDefault(),i.enqueue()},children:[i.queue.map(e=>H.jsxs(`div`,{className:`row wrap queued`,"aria-busy":!e.failure,children:[H.jsx(`span`,{className:`grow clip`,children:e.body}),e.failure?H.jsxs(H.Fragment,{children:[H.jsx(`button`,{type:`button`,onClick:()=>i.retry(e),children:C(`Try again`)}),!e.isUnsure&&H.jsx(`button`,{type:`button`,onClick:()=>i.takeBack(e),children:C(`Edit`)}),H.jsx(`p`,{className:`failure`,role:`alert`,children:e.failure})]}):H.jsx(`span`,{className:`muted`,children:C(`Sending…`)})]},e.key)),H.jsx(o_,{name:`body`,rows:1,value:i.body,onValue:i.type,...r}),H.jsx(`button`,{type:`submit`,className:`primary`,children:C(`Send`)})]})}function u_(){let[e,t]=b.useState(!1);return[b.useCallback(e=>{let n=new IntersectionObserver(e=>t(!!e.at(-1)?.isIntersecting),{rootMargin:`50%`});return n.observe(e),()=>n.disconnect()},[]),e]}function X({result:e,of:t,empty:n,more:r,className:i=`card rows`,children:a}){if(!t)return H.jsx(J,{result:e});let{hasNextPage:o,endCursor:s}=t.pageInfo,c=s||null,l=!!e.error&&H.jsx(sg,{error:e.error,retry:()=>e.refetch()});if(t.edges.length===0&&!o)return l||n&&H.jsx(og,{children:n});let u=new Map(t.edges.map(e=>[e.node.id,e]));return H.jsxs(H.Fragment,{children:[l,H.jsx(`ul`,{className:i,children:[...u].map(([e,t])=>H.jsx(`li`,{children:a(t.node,t)},e))}),o&&r&&H.jsx(U,{action:()=>e.fetchMore({variables:{after:c}}),children:r}),o&&!r&&H.jsx(d_,{after:c,fetchMore:e.fetchMore},s)]})}function d_({after:e,fetchMore:t}){let[n,r]=u_(),[i,a]=b.useState(),o=b.useCallback(()=>t({variables:{after:e}}).catch(a),[e,t]);return b.useEffect(()=>{r&&o()},[r,o]),H.jsx(`div`,{ref:n,children:i?H.jsx(sg,{error:i,retry:o}):H.jsx(cg,{})})}function Z({at:e}){return H.jsx(`time`,{className:`muted`,dateTime:e,title:cm(e),children:function(e){let t=Math.floor((Date.now()-Date.parse(e))/6e4),n=new Intl.RelativeTimeFormat(S,{style:`narrow`});return t<1?C(`just now`):t<60?n.format(-t,`minute`):t<1440?n.format(-Math.floor(t/60),`hour`):new Date(e).toLocaleDateString(S,{dateStyle:`medium`})}(e)})}function f_(e){let t=new AbortController;for(let n of[`visibilitychange`,`focus`,`blur`])addEventListener(n,e,{capture:!0,signal:t.signal});return()=>t.abort()}function p_(e){return`/tag/${encodeURIComponent(e)}`}function m_(e){return e.map(({text:e})=>e).join(``)}function h_({url:e,children:t}){return H.jsx(`a`,{className:`link`,href:e,target:`_blank`,rel:`noreferrer nofollow ugc`,children:t})}function g_({parts:e}){let t=0;return e.map(({text:e,url:n,user:r,tag:i})=>{t+=e.length;let a=r&&`/user/${r.username}`||i&&p_(i.name);return n?H.jsx(h_,{url:n,children:e},t):a?H.jsx(_,{className:`link`,to:a,children:e},t):e})}var __=Y(()=>x(()=>import(`./MessageActions-5no9o69r.js`),__vite__mapDeps([5,2,3,4]),import.meta.url),`MessageActions`),e1={edges:[],pageInfo:{hasNextPage:!1,endCursor:null}};function t1({result:e,of:t,empty:n}){let{id:r,unreadCount:i,messages:a=e1}=t??{},o=mi().user.id,s=a.edges[0]?.node.id,c=b.useSyncExternalStore(f_,()=>document.visibilityState===`visible`&&document.hasFocus());return b.useEffect(()=>{c&&r&&i&&s&&V(sc,{input:{id:r,upToMessageId:s}}).catch(()=>{})},[c,r,i,s]),H.jsx(`div`,{className:`card chat`,role:`log`,"aria-label":C(`Messages`),tabIndex:0,children:H.jsx(X,{result:e,of:a,className:``,empty:n,children:e=>H.jsxs(`div`,{className:e.sender?.id===o?`bubble mine`:`bubble`,children:[H.jsx(`p`,{className:`text`,children:e.bodyParts.length>0?H.jsx(g_,{parts:e.bodyParts}):H.jsx(`i`,{children:C(`Erased with its sender's account`)})}),H.jsxs(`div`,{className:`row`,children:[H.jsx(Z,{at:e.createdAt}),H.jsx(gg,{title:C(`This message`),children:H.jsx(__,{id:e.id,isTheirs:e.sender?.id!==o})})]})]})})})}function n1(){let{username:e=``}=l(),t=K(rc,{username:e}),n=t.data?.user;if(!n)return H.jsx(J,{result:t});let r=(e,t)=>V(ac,{input:{recipientId:n.id,body:e,idempotencyKey:t}},[rc]),i=H.jsxs(H.Fragment,{children:[H.jsx(_,{className:`button`,to:`/user/${n.username}`,children:C(`Profile`)}),H.jsx(n_,{user:n})]});return H.jsx(`div`,{className:`stack conversation`,children:H.jsxs(d,{title:n.displayName,aside:i,children:[H.jsx(t1,{result:t,of:n.conversationWithViewer,empty:C(`Say hello.`)}),H.jsx(l_,{draftName:`message.${n.id}`,prompt:C(`Write a message`),send:r,isChat:!0},n.id)]})})}function r1(){let{id:e=``}=l(),t=K(ic,{id:e}),n=t.data?.node;return n?.__typename===`Conversation`?H.jsx(`div`,{className:`stack conversation`,children:H.jsx(d,{title:q(null),children:H.jsx(t1,{result:t,of:n})})}):H.jsx(J,{result:t})}function i1(){let e=K(nc,{});return H.jsx(d,{title:C(`Messages`),children:H.jsx(X,{result:e,of:e.data?.viewer?.conversations,empty:C(`To write to someone, open their profile.`),children:({id:e,other:t,lastMessage:n,unreadCount:r})=>H.jsxs(_,{className:`row`,to:t?`/messages/${t.username}`:`/messages/ended/${e}`,children:[H.jsx(ig,{user:t}),H.jsxs(`span`,{className:`grow lines`,children:[H.jsx(`b`,{className:`clip`,children:q(t)}),H.jsx(`span`,{className:`muted clip`,children:n?.body})]}),n&&H.jsx(Z,{at:n.createdAt}),r>0&&H.jsx(`b`,{className:`badge`,children:r})]})})})}var a1=`data:image/svg+xml,%3csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%2032%2032'%3e%3ctitle%3eRenao%3c/title%3e%3cpath%20d='M16%201v4m0%2021v5'%20stroke='%23e0a030'%20stroke-width='2'%20stroke-linecap='round'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='13'%20ry='10'%20fill='%23d3352b'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='6'%20ry='10'%20fill='none'%20stroke='%23f7c873'%20stroke-width='1.2'/%3e%3cpath%20d='M12%205.5h8M12%2025.5h8'%20stroke='%23e0a030'%20stroke-width='3'%20stroke-linecap='round'/%3e%3c/svg%3e`,o1=e=>V(_s,{ids:e},[gs]);function s1(){let e=K(gs,{}),t=e.data?.viewer,n=!!t?.unreadNotificationCount&&H.jsx(U,{action:()=>o1(null),children:C(`Mark all read`)});return H.jsx(d,{title:C(`Notifications`),aside:n,children:H.jsx(X,{result:e,of:t?.notifications,empty:C(`Likes, comments and follows will be here.`),children:e=>H.jsx(c1,{notice:e})})})}function c1({notice:e}){let[t]=e.actors,n=e.actorCount>1?C(`{name} and {n} more`,{name:q(t),n:e.actorCount-1}):q(t),[r,i]=u1(e);return H.jsxs(_,{className:`row`,to:r,onClick:()=>e.isRead||o1([e.id]).catch(()=>{}),children:[t?H.jsx(ig,{user:t}):H.jsx(`img`,{className:`avatar`,src:a1,alt:``}),H.jsxs(`span`,{className:`grow lines`,children:[H.jsx(`span`,{className:`text`,children:C(l1(e),{who:n})}),e.reason?H.jsx(`span`,{className:`muted text`,children:e.reason}):H.jsx(`span`,{className:`muted clip`,children:i}),H.jsx(Z,{at:e.updatedAt})]}),!e.isRead&&H.jsx(`span`,{className:`dot`,role:`img`,"aria-label":C(`Unread`)})]})}function l1({kind:e,subject:t}){let n=t?.__typename===`Post`;return{LIKE:n?`{who} liked your post`:`{who} liked your comment`,COMMENT:n?`{who} commented`:`{who} replied to you`,FOLLOW:n?`{who} followed your post`:`{who} followed you`,REACTION:n?`{who} reacted to your post`:`{who} reacted to your comment`,MENTION:`{who} mentioned you`,FOLLOW_REQUESTED:`{who} asked to follow you`,FOLLOW_APPROVED:`{who} let you follow them`,CONTENT_REMOVED:`A moderator removed something of yours`,RED_PACKET_RECEIVED:`{who} sent you a red packet`,RED_PACKET_CLAIMED:`{who} opened your red packet`,RED_PACKET_REFUNDED:`What was left of your red packet is back in your wallet`}[e]??`Notifications`}function u1({kind:e,subject:t,latestComment:n,actors:[r]}){if(n)return[`/comment/${n.id}`,n.body];if(e===`FOLLOW_REQUESTED`)return[`/account/privacy`];switch(t?.__typename){case`Post`:return[`/post/${t.id}`,t.body];case`Comment`:return[`/comment/${t.id}`,t.body];case`RedPacket`:return[`/packet/${t.id}`,t.greeting];default:return[r?`/user/${r.username}`:`/notifications`]}}var d1=9e5,f1=2e3;function p1(){let e=K(gc,{}),t=fp(e=>Math.floor((e-f1)/d1)),n=b.useRef(t),{refetch:r}=e;return b.useEffect(()=>{t!==n.current&&r().catch(()=>{}),n.current=t},[t,r]),e}function m1(){let e=p1(),t=e.data?.viewer;return t?H.jsxs(d,{title:C(`Check-in`),children:[H.jsxs(`section`,{className:`card row red`,"aria-live":`polite`,children:[H.jsxs(`p`,{className:`grow lines`,children:[C(`Days in a row`),` `,H.jsx(`b`,{className:`amount`,children:t.checkInStreak})]}),H.jsx(U,{"aria-disabled":t.isCheckedIn,action:()=>V(el,{},[_c]),children:t.isCheckedIn?C(`See you tomorrow`):C(`Check in`)})]}),H.jsx(g1,{today:t.today},t.today)]}):H.jsx(J,{result:e})}var h1=e=>`${e.slice(0,8)}01`;function g1({today:e}){let[t,n]=b.useState(h1(e)),r=K(_c,{year:Number(t.slice(0,4)),month:Number(t.slice(5,7))}),i=r.data?.viewer?.checkInDays,a=um(t,-((new Date(t).getUTCDay()+6)%7)),o=Array.from({length:42},(e,t)=>um(a,t)).filter(e=>h1(e)<=t);return H.jsxs(`section`,{className:`card stack`,children:[H.jsxs(`div`,{className:`row`,children:[H.jsx(`h2`,{className:`grow`,children:lm(t,{year:`numeric`,month:`long`})}),H.jsx(`button`,{type:`button`,"aria-label":C(`Previous month`),onClick:()=>n(h1(um(t,-1))),children:H.jsx(ue,{})}),H.jsx(`button`,{type:`button`,"aria-label":C(`Next month`),onClick:()=>n(h1(um(t,31))),children:H.jsx(un,{})})]}),i?H.jsxs(`div`,{className:`calendar`,children:[o.slice(0,7).map(e=>H.jsx(`span`,{className:`muted`,"aria-hidden":!0,children:lm(e,{weekday:`short`})},e)),o.map(n=>n<t?H.jsx(`span`,{},`before ${n}`):H.jsxs(`time`,{dateTime:n,className:i.includes(n)?`red`:``,"aria-current":n===e&&`date`,children:[Number(n.slice(8)),i.includes(n)&&H.jsx(`span`,{className:`unseen`,children:C(`Checked in`)})]},`day ${n}`))]}):H.jsx(J,{result:r})]})}var _1=isSecureContext;function e0(e){return navigator.clipboard.writeText(new URL(`#${e}`,location.href).href)}function t0(e){let t=e.codePointAt(0)??0,n=0;for(;/\p{Nd}/u.test(String.fromCodePoint(t-n-1));)n++;return String(n%10)}function Q(){let e={style:`currency`,currency:E().currency,currencyDisplay:`narrowSymbol`},t=new Intl.NumberFormat(S,e).resolvedOptions().maximumFractionDigits??0;return{show:(n,r)=>new Intl.NumberFormat(S,{...e,signDisplay:r?`always`:`auto`}).format(`${n}e-${t}`),read(e,n){let r=e.normalize(`NFKC`).replace(/\p{Nd}/gu,t0),[,i=``,a=``]=/^\p{Sc}?\s*(\d*)(?:[.。٫](\d*))?$/u.exec(r.trim())??[];if(!(i+a)||a.length>t)throw new hm({code:`INVALID`,field:n},C(`Write it like {example}, without commas.`,{example:88 .toFixed(t)}));return String(BigInt(i+a.padEnd(t,`0`)))}}}function n0({packet:e}){let{id:t,seed:n,seedHash:r,totalAmount:i,shareCount:a,claimedCount:o}=e,s=K(eu,{id:t}),c=s.data?.redPacket?.claims,l=c?.edges.length??0,u=Q(),G=c&&!c.pageInfo.hasNextPage&&l<o,f=c&&G?{...c,pageInfo:{...c.pageInfo,hasNextPage:!0}}:c,[p,B]=b.useState(!1),I=b.useMemo(()=>p&&n?function(e,t,n,r){let i=t;return Array.from({length:r},(t,r)=>{let a=BigInt(n-r),o=new DataView(dn(nr,st(e),lt(String(r+1))).buffer),s=(2n*i+o.getBigUint64(0)%a)/a-1n,c=a===1n?i:1n+o.getBigUint64(8)%s;return i-=c,c})}(n,BigInt(i),a,l):void 0,[p,n,i,a,l]),ee=n&&I&&function(e){return ot(nr(st(e)))}(n)===r&&c?.edges.every(({node:e},t)=>BigInt(e.amount)===I[t]);return H.jsxs(H.Fragment,{children:[r&&H.jsxs(`details`,{className:`card proof`,children:[H.jsx(`summary`,{children:C(`Was it fair?`)}),H.jsx(`p`,{children:C(`A seed fixed every share when the packet was sent. Its hash is public from the start, and the seed once it closes.`)}),H.jsxs(`p`,{className:`muted`,children:[`SHA-256 `,H.jsx(`code`,{children:r})]}),n&&H.jsxs(H.Fragment,{children:[H.jsxs(`p`,{className:`muted`,children:[C(`Seed`),` `,H.jsx(`code`,{children:n})]}),H.jsxs(`button`,{type:`button`,onClick:()=>B(!0),children:[H.jsx(gt,{}),` `,C(`Recompute the shares`)]})]}),H.jsx(`p`,{role:`status`,className:ee?`good`:`failure`,children:I&&c&&C(ee?`The seed has this hash, and gives every share below.`:`The shares do not match the seed.`)})]}),H.jsx(X,{result:s,of:f,empty:C(`Nobody has opened it yet.`),children:t=>H.jsx(ag,{user:t.user,detail:H.jsx(Z,{at:t.claimedAt}),children:H.jsxs(`span`,{className:`lines right`,children:[H.jsx(`b`,{children:u.show(t.amount)}),I&&H.jsx(`span`,{className:`muted`,children:C(`recomputed: {amount}`,{amount:u.show(I[t.position-1]??0n)})}),t.id===e.luckiestClaim?.id&&H.jsxs(`span`,{className:`tag end`,children:[H.jsx(mn,{}),` `,C(`Luckiest`)]})]})})})]})}var r0={ANYONE:`You can't open this one.`,FOLLOWERS:`It is for followers.`,RECIPIENTS:`It is for the people whom it names.`};function i0(){let{id:e=``}=l(),t=K(_l,{id:e}),n=t.data?.redPacket,r=Q();if(sn(tu,{variables:{id:e},skip:n?.status!==`OPEN`,ignoreResults:!0}),!n)return H.jsx(J,{result:t});let i=_1&&H.jsxs(U,{action:()=>e0(`/packet/${e}`).then(()=>w(C(`Copied.`))),children:[H.jsx(I,{}),` `,C(`Copy link`)]});return H.jsxs(d,{title:C(`Red packet`),aside:i,children:[H.jsxs(`section`,{className:`red envelope`,"aria-live":`polite`,children:[H.jsx(ig,{user:n.sender}),H.jsx(`p`,{className:`text`,children:C(`From {name}`,{name:q(n.sender)})}),n.greeting&&H.jsx(`h2`,{className:`text`,children:n.greeting}),H.jsx(a0,{packet:n,fetchedAt:t.data?.serverTime??``})]}),H.jsxs(`p`,{className:`muted text`,children:[C(`{claimed} of {shares} opened, {amount} of {total}.`,{claimed:n.claimedCount,shares:n.shareCount,amount:r.show(n.claimedAmount),total:r.show(n.totalAmount)}),` `,n.status===`OPEN`&&C(`Open until {time}.`,{time:cm(n.expiresAt)}),n.status===`EXPIRED`&&C(`{amount} went back to the sender.`,{amount:r.show(n.refundedAmount)}),n.luckiestClaim&&C(`The luckiest is {name}.`,{name:q(n.luckiestClaim.user)})]}),H.jsx(n0,{packet:n},e)]})}function a0({packet:e,fetchedAt:t}){let n=Q(),r=pp(e.startsAt);return e.myClaim?H.jsxs(H.Fragment,{children:[H.jsx(`b`,{className:`amount`,children:n.show(e.myClaim.amount)}),H.jsx(`p`,{children:C(`It is in your wallet.`)})]}):e.status===`OPEN`?r>0?H.jsxs(`p`,{className:`lines`,role:`timer`,"aria-live":`off`,children:[C(`Opens in`),` `,H.jsx(`b`,{className:`amount`,children:dm(r)})]}):!T||e.canClaim||Date.parse(t)<Date.parse(e.startsAt)?H.jsx(U,{className:`coin`,needsUser:!0,action:()=>V(ru,{id:e.id}),children:C(`Open`)}):H.jsx(`p`,{children:C(r0[e.audience])}):H.jsx(`p`,{children:e.status===`EMPTY`?C(`Too slow: it is empty.`):C(`It is over.`)})}function o0({label:e,name:t,value:n,onValue:r}){let[i,a]=b.useState(``),o=b.useRef(null),l=i.trim(),{data:u}=s(mu,l?{variables:{prefix:l},fetchPolicy:`no-cache`}:on),G=(l?u?.findUsers.nodes??[]:[]).filter(e=>!n.some(({id:t})=>t===e.id));function f(e){r(e.map(({id:e,username:t})=>({id:e,username:t}))),a(``),o.current?.focus()}return H.jsxs(`div`,{className:`stack`,children:[H.jsx(W,{ref:o,label:e,name:t,type:`search`,placeholder:C(`Type a name`),maxLength:64,autoComplete:`off`,value:i,onValue:a,onKeyDown:e=>{e.key!==`Enter`||e.nativeEvent.isComposing||(e.preventDefault(),G[0]&&f([...n,G[0]]))}}),G.length>0&&H.jsx(`div`,{className:`suggestions`,children:G.map(e=>H.jsxs(`button`,{type:`button`,className:`entry`,onClick:()=>f([...n,e]),children:[H.jsx(c,{}),` `,H.jsxs(`b`,{className:`clip`,children:[`@`,e.username]}),` `,H.jsx(`span`,{className:`muted clip`,children:e.displayName})]},e.id))}),n.length>0&&H.jsx(`div`,{className:`row wrap`,children:n.map(({id:e,username:t})=>H.jsxs(`button`,{type:`button`,className:`shrink`,"aria-label":C(`Remove {name}`,{name:`@${t}`}),onClick:()=>f(n.filter(t=>t.id!==e)),children:[H.jsxs(`span`,{className:`clip`,children:[`@`,t]}),` `,H.jsx(er,{})]},e))})]})}async function s0(e,t={}){let n=await fetch(e,{...t,headers:si});if(!n.ok)throw new hm((await n.json()).errors[0].extensions);return n}async function c0(e){let{id:t,thumbnailUrl:n}=await(await s0(`images`,{method:`POST`,body:e})).json();return{id:t,thumbnailUrl:n}}async function l0(){let e=URL.createObjectURL(await(await s0(`export`)).blob());Object.assign(document.createElement(`a`),{href:e,download:`export.zip`}).click(),setTimeout(URL.revokeObjectURL,6e4,e)}function u0(e,t,n){let{images:r}=e.values,[i,a]=b.useState(!1),o=b.use(th),s=t=>e.set(e=>({images:t(e.images)}));async function c(e){let t=[...e.files??[]];if(e.value=``,r.length+t.length>n)return o(C(`Too many images: the limit is {max}.`,{max:n}));a(!0);for(let e of t)await c0(e).then(e=>s(t=>[...t,e]),t=>o(C(`{what}: {cause}`,{what:e.name,cause:m(t)})));a(!1)}return{uploading:i,button:H.jsxs(`label`,{className:`button quiet`,"aria-busy":i,children:[H.jsx(B,{}),` `,t,H.jsx(`input`,{className:`unseen`,type:`file`,accept:`image/jpeg,image/png,image/gif,image/webp`,multiple:n>1,onClick:e=>i&&e.preventDefault(),onChange:e=>c(e.currentTarget)})]}),previews:r.length>0&&H.jsx(`div`,{className:`row wrap`,children:r.map(e=>H.jsxs(`button`,{type:`button`,className:`preview`,"aria-label":C(`Remove image`),onClick:()=>s(t=>t.filter(({id:t})=>t!==e.id)),children:[H.jsx(`img`,{src:e.thumbnailUrl,alt:``}),H.jsx(er,{})]},e.id))})}}var d0=9,f0=[md,hd,pc,ep,cu],p0={title:``,body:``,images:[],visibility:`PUBLIC`};function m0({placeId:e}){let{viewer:t,site:n}=E();if(!t||!n.isPostingOpen)return null;let r=C(e?`Write a review`:`What is going on?`);return H.jsx(h0,{draftName:`post.${e??``}`,initial:p0,prompt:r,label:C(`Publish`),save:async function(t,n){await V(of,{input:{...t,placeId:e,idempotencyKey:n}},f0),w(C(`Posted.`))}})}function h0({draftName:e,initial:t,prompt:n,save:r,...i}){let a=tg(t,e),o=u0(a,C(`Images`),d0),[s,c]=b.useState(!1),l=s||!!a.values.title,u=H.jsxs(H.Fragment,{children:[o.button,!l&&H.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Add a title`),onClick:()=>c(!0),children:H.jsx(re,{})}),H.jsx(ch,{compact:!0,label:C(`Who sees it`),options:{PUBLIC:C(`Everyone`),FOLLOWERS:C(`Followers`)},...a.bind(`visibility`)})]});return H.jsxs(ah,{of:a,submit:async function({title:e,images:t,...n},i){await r({...n,title:e.trim()?e:null,imageIds:t.map(({id:e})=>e)},i),c(!1)},tools:u,waiting:o.uploading,...i,children:[l&&H.jsx(W,{label:C(`Title`),...a.bind(`title`),autoFocus:s,onFocus:()=>c(!0)}),H.jsx(o_,{prompt:n,...a.bind(`body`),required:a.values.images.length===0}),o.previews]})}var g0={ANYONE:C(`Anyone`),FOLLOWERS:C(`Followers`),RECIPIENTS:C(`People I name`)},_0={3600:C(`An hour`),86400:C(`A day`),604800:C(`A week`)},ev={totalAmount:``,shareCount:``,split:`LUCKY`,audience:`ANYONE`,recipientIds:[],greeting:``,startsAt:``,expiresInSeconds:`86400`,"post.body":C(`First come, first served!`)};function tv(){let e=K(iu,{}).data?.viewer?.wallet.balance,{site:t}=E(),n=tg(ev,`packet`),r=hh(`last-packet`),i=Q(),a=lr(),o=n.values.audience===`RECIPIENTS`,s=t.isPostingOpen&&!o,c=o?n.values.recipientIds.length||1:5;return H.jsxs(d,{title:C(`Send a red packet`),children:[r.value&&Date.now()-r.value.sentAt<6e5&&H.jsx(_,{className:`link`,to:r.value.path,children:C(`You have just sent a packet of {amount}.`,{amount:i.show(r.value.amount)})}),H.jsxs(ah,{of:n,submit:async function(e,t){let{split:n,audience:l,"post.body":u}=e,G={idempotencyKey:t,split:n,audience:l,totalAmount:i.read(e.totalAmount,`totalAmount`),shareCount:Number(e.shareCount||c),recipientIds:o?e.recipientIds.map(({id:e})=>e):null,greeting:e.greeting||C(`Good luck!`),startsAt:uh(e.startsAt),expiresInSeconds:Number(e.expiresInSeconds),post:s&&u.trim()?{body:u}:null},{redPacket:f}=await V(nu,{input:G},f0),p=`/packet/${f?.id}`;r.set({path:p,amount:G.totalAmount,sentAt:Date.now()}),a(p)},label:C(`Send`),children:[H.jsxs(`div`,{className:`pair`,children:[H.jsx(W,{label:C(`Amount`),...n.bind(`totalAmount`),inputMode:`decimal`,autoComplete:`off`,required:!0}),H.jsx(W,{label:C(`Shares`),...n.bind(`shareCount`),type:`number`,min:1,max:1e6,placeholder:String(c)}),H.jsx(ch,{label:C(`Split`),...n.bind(`split`),options:{LUCKY:C(`By luck`),EQUAL:C(`Equally`)}}),H.jsx(ch,{label:C(`For`),...n.bind(`audience`),options:g0})]}),o&&H.jsx(o0,{label:C(`People`),...n.bind(`recipientIds`)}),H.jsx(W,{label:C(`Greeting`),...n.bind(`greeting`),placeholder:C(`Good luck!`)}),H.jsxs(`div`,{className:`pair wide`,children:[H.jsx(W,{label:C(`Opens at`),hint:C(`Leave it empty for now.`),...n.bind(`startsAt`),type:`datetime-local`}),H.jsx(ch,{label:C(`Stays open for`),...n.bind(`expiresInSeconds`),options:_0})]}),s&&H.jsx(W,{label:C(`A post to go with it`),hint:C(`Without one, pass on its link.`),...n.bind(`post.body`)}),H.jsxs(`p`,{className:`muted`,children:[e&&C(`You have {amount}.`,{amount:i.show(e)}),` `,C(`What is left at the end comes back to you.`)]})]})]})}function nv(e){return!e.redeemedAt&&!e.refundedAt}function rv({order:e}){let t=e.redeemedAt&&C(`Used`)||e.refundedAt&&C(`Refunded`);return t&&H.jsx(`span`,{className:`tag`,children:t})}var iv={CREDIT:C(`Top-up`),DEBIT:C(`Withdrawal`),RED_PACKET_SENT:C(`Red packet sent`),RED_PACKET_CLAIMED:C(`Red packet opened`),RED_PACKET_REFUNDED:C(`Red packet refunded`),VOUCHER_BOUGHT:C(`Voucher bought`),VOUCHER_REFUNDED:C(`Voucher refunded`),FORFEITED:C(`Given up`)};function av(){let{data:e,error:t}=K(iu,{}),n=t?void 0:e?.viewer?.wallet.balance,r=Q();return H.jsxs(d,{title:C(`Wallet`),children:[H.jsxs(`section`,{className:`card row wrap red`,children:[H.jsxs(`p`,{className:`lines`,children:[C(`Balance`),` `,H.jsx(`b`,{className:`amount`,children:n?r.show(n):`…`})]}),H.jsx(_,{className:`button end`,to:`/send-packet`,children:C(`Send a red packet`)})]}),H.jsx(dh,{tabs:{"/wallet":C(`History`),"/wallet/vouchers":C(`Vouchers`)}}),l().list?H.jsx(sv,{}):H.jsx(ov,{})]})}function ov(){let e=K(au,{}),t=Q();return H.jsx(X,{result:e,of:e.data?.viewer?.wallet.entries,empty:C(`Open a red packet, and it will be here.`),children:({kind:e,amount:n,balanceAfter:r,createdAt:i,redPacket:a})=>H.jsxs(`div`,{className:`row wrap`,children:[H.jsxs(`span`,{className:`lines`,children:[a?H.jsx(_,{to:`/packet/${a.id}`,children:iv[e]}):iv[e],H.jsx(`span`,{className:`muted`,children:cm(i)})]}),H.jsxs(`span`,{className:`lines right end`,children:[H.jsx(`b`,{className:n.startsWith(`-`)?``:`good`,children:t.show(n,!0)}),H.jsx(`span`,{className:`muted`,children:t.show(r)})]})]})})}function sv(){let e=K(ou,{}),t=Q();return H.jsx(X,{result:e,of:e.data?.viewer?.voucherOrders,empty:C(`Vouchers that you buy will be here.`),children:({voucher:e,...n})=>H.jsxs(`div`,{className:`row`,children:[H.jsxs(`span`,{className:`grow lines text`,children:[H.jsxs(`span`,{children:[H.jsx(`b`,{children:e.name}),e.place&&` · `,e.place&&H.jsx(_,{to:`/place/${e.place.id}`,children:e.place.name})]}),nv(n)&&H.jsxs(`span`,{className:`muted`,children:[C(`Show at the till:`),` `,H.jsx(`code`,{className:`voucher-code`,children:n.code})]})]}),H.jsx(rv,{order:n}),H.jsx(`b`,{children:t.show(e.faceValue)})]})})}function cv({packet:e}){let t=Q(),n={OPEN:fp(t=>t<Date.parse(e.startsAt))?C(`Opens {time}`,{time:cm(e.startsAt)}):C(`Open it`),EMPTY:C(`None are left.`),EXPIRED:C(`It is over.`)}[e.status];return H.jsxs(_,{className:`row red packet-link`,to:`/packet/${e.id}`,children:[H.jsx(_e,{}),H.jsxs(`span`,{className:`grow lines`,children:[H.jsx(`b`,{className:`clip`,children:e.greeting||C(`Red packet`)}),e.myClaim?C(`You got {amount}`,{amount:t.show(e.myClaim.amount)}):n]})]})}var lv=new Set,uv=new t;uv.pipe(ne(300),tr(()=>({ids:[...lv].slice(-100).map(({id:e})=>e)})),r(e=>e.ids.length>0?_n(z.subscribe({query:hf,variables:e}),z.subscribe({query:gf,variables:e})):at)).subscribe();function dv({of:{id:e,isLiked:t,likeCount:n}}){let[r,i]=b.useState(),a=b.useRef(void 0),o=nh(),[s,c]=u_();b.useEffect(()=>c?function(e){let t={id:e};return lv.add(t),uv.next(),()=>{lv.delete(t),uv.next()}}(e):void 0,[e,c]);let l=r??t,u=Math.max(0,n+Number(l)-Number(t));return H.jsxs(`button`,{ref:s,type:`button`,className:`quiet heart filled`,"aria-pressed":l,onClick:o??async function(){let t=a.current!==void 0;if(a.current=!l,i(!l),!t){try{for(let t;t!==a.current;)t=a.current,await V(t?df:ff,{id:e})}catch(e){w(m(e))}a.current=void 0,setTimeout(()=>i(a.current))}},children:[H.jsx(p,{}),H.jsx(`span`,{className:`unseen`,children:C(`Like`)}),` `,u.toLocaleString(S)]})}function fv({of:{id:e,reactions:t}}){let{reactionEmoji:n=[]}=E(),r=e=>t.some(t=>t.emoji===e&&t.isMine),i=t=>V(r(t)?mf:pf,{input:{id:e,emoji:t}}),a=H.jsx(`div`,{className:`row wrap`,children:n.map(e=>H.jsx(U,{className:`reaction large`,"aria-pressed":r(e),action:()=>i(e).then(()=>pg()),children:e},e))});return H.jsxs(H.Fragment,{children:[t.map(({emoji:e,count:t,isMine:n})=>H.jsxs(U,{className:`quiet reaction`,"aria-pressed":n,needsUser:!0,action:()=>i(e),children:[e,` `,sm(t)]},e)),n.length>0&&H.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`React`),"aria-haspopup":`dialog`,onClick:()=>fg(C(`React`),a),children:H.jsx(G,{})})]})}var pv=Y(()=>x(()=>import(`./actions-KvC4YdlD.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`PostActions`);function mv({post:e,whole:t,title:n=e.title,body:r=H.jsx(g_,{parts:e.bodyParts})}){let i=`/post/${e.id}`,a=[e.editedAt&&C(`edited`),e.visibility===`FOLLOWERS`&&C(`for followers`)].filter(Boolean),o=H.jsxs(H.Fragment,{children:[H.jsx(Z,{at:e.createdAt}),a.map(e=>` · ${e}`)]});return H.jsxs(`article`,{className:`card stack`,children:[H.jsx(ag,{user:e.author,absent:C(`This site`),detail:o,children:H.jsx(gg,{title:C(`Post`),children:H.jsx(pv,{post:e})})}),(e.isPinned||e.isFeatured)&&H.jsxs(`p`,{className:`row`,children:[e.isPinned&&H.jsx(`span`,{className:`tag`,children:C(`Pinned`)}),e.isFeatured&&H.jsx(`span`,{className:`tag`,children:C(`Featured`)})]}),(e.title||e.url)&&H.jsx(`h2`,{className:`text`,children:e.url?H.jsx(h_,{url:e.url,children:e.title?n:e.url}):n}),e.bodyParts.length>0&&(t?H.jsx(`p`,{className:`text`,children:r}):H.jsx(gv,{path:i,children:r})),e.images.length>0&&H.jsx(_v,{images:e.images}),e.redPacket&&H.jsx(cv,{packet:e.redPacket}),e.place&&H.jsxs(_,{className:`row muted`,to:`/place/${e.place.id}`,children:[H.jsx(ae,{}),` `,H.jsx(`span`,{className:`clip`,children:e.place.name})]}),H.jsxs(`div`,{className:`row wrap actions`,children:[H.jsx(dv,{of:e}),H.jsxs(_,{className:`button quiet`,to:i,children:[H.jsx(an,{}),H.jsx(`span`,{className:`unseen`,children:C(`Comments`)}),` `,sm(e.commentCount)]}),H.jsx(fv,{of:e}),H.jsx(U,{className:`quiet end filled`,"aria-label":C(`Bookmark`),"aria-pressed":e.isBookmarked,needsUser:!0,action:()=>hv(e),children:H.jsx(tt,{})})]})]})}async function hv({id:e,isBookmarked:t}){await V(t?uf:lf,{id:e}),await eh([_d],()=>!1)}function gv({path:e,children:t}){let n=lr();return H.jsx(`p`,{className:`text excerpt`,onClick:function(t){!t.target.closest(`a`)&&getSelection()?.isCollapsed&&n(e)},children:t})}function _v({images:e}){return H.jsx(`div`,{className:`gallery`,children:e.map((t,n)=>H.jsx(`a`,{href:t.url,target:`_blank`,rel:`noreferrer`,children:H.jsx(`img`,{src:e.length===1?t.url:t.thumbnailUrl,width:t.width,height:t.height,loading:`lazy`,alt:C(`Image {n}`,{n:n+1})})},t.id))})}function ey(e){return H.jsx(X,{className:`stack`,...e,children:e=>H.jsx(mv,{post:e})})}function ty({of:e}){return H.jsx(`dl`,{className:`figures`,children:Object.entries(e).map(([e,t])=>H.jsxs(`div`,{children:[H.jsx(`dt`,{className:`muted`,children:e}),H.jsx(`dd`,{children:t.toLocaleString(S)})]},e))})}var ny={MEMBER:C(`Member`),MODERATOR:C(`Moderator`),ADMIN:C(`Admin`)};function ry({user:e}){return[e.role!==`MEMBER`&&ny[e.role],e.isPrivate&&C(`Private`),e.isSuspended&&(e.suspendedUntil?C(`Suspended until {time}`,{time:cm(e.suspendedUntil)}):C(`Suspended`)),e.isFollower&&(e.isMutual?C(`Mutual`):C(`Follows you`)),e.isBlocked&&C(`Blocked`),e.isMuted&&C(`Muted`)].map(e=>e&&H.jsx(`span`,{className:`tag`,children:e},e))}function iy(e,t,n,r){R.modify({id:e,fields:{[t]:(e,{storeFieldName:t})=>{let i=(`edges`in e?e.edges:[]).filter(e=>e.node.__ref!==n);return{...e,edges:r(i,t)}}}})}function ay(e,t,n){iy(e,t,n,e=>e)}function oy(e,t,n,r){let i={__typename:`${n.split(`:`)[0]}Edge`,cursor:``,node:{__ref:n}};iy(e,t,n,(e,t)=>r(t)?[...e,i]:[i,...e])}var sy=[_d,cd,gd,md,uu,du,fu,hd,pc,nf,ep,lu,cu];function cy(e){return eh(sy,({username:t})=>t===e.username)}function ly(e,t){for(let[n,r]of Object.entries(R.extract()))r?.author?.__ref===`User:${e.id}`&&t.includes(r?.__typename??``)&&R.evict({id:n});return cy(e)}async function uy(e,t){let{follower:n}=await V(t?hu:gu,{id:e.id},[fu]);t||ay(`User:${n?.id}`,`following`,`User:${e.id}`),await cy(e)}async function dy(e,t){await V(ed,{id:t.id}),ay(`User:${e}`,`followers`,`User:${t.id}`),await cy(t)}async function fy(e,t){await V(t?td:nd,{id:e.id}),await ly(e,t?[`Post`,`Comment`]:[])}async function py(e,t){await V(t?rd:id,{id:e.id}),await ly(e,t?[`Post`]:[]),await eh([sd,ld,_d])}function my({user:e}){if(E().viewer?.user.id===e.id)return null;let t=e.isFollowing||e.isRequested;return H.jsx(U,{className:t?``:`primary`,needsUser:!0,action:()=>uy(e,!t),children:e.isRequested?C(`Requested`):e.isFollowing?C(`Unfollow`):e.isFollower?C(`Follow back`):C(`Follow`)})}function hy({user:e}){return H.jsx(ag,{user:e,detail:e.bio||`@${e.username}`,children:H.jsx(my,{user:e})})}var gy={followers:uu,following:du,common:fu};function _y(){let e=l(),{viewer:t}=E(),n=K(su,{username:e.username??``}),r=n.data?.user;if(!r)return H.jsx(J,{result:n});let{username:i}=r,a=t?.user.id===r.id,o=`/user/${i}`,s=r.isPrivate&&!a&&!r.isFollowing?C(`Only followers see this.`):void 0,c=gy[e.list??``];return H.jsxs(d,{title:r.displayName,aside:H.jsx(n_,{user:r}),children:[H.jsxs(`section`,{className:`card stack profile`,children:[H.jsxs(`div`,{className:`row wrap`,children:[H.jsx(ig,{user:r}),!r.isBlocked&&H.jsxs(`div`,{className:`row end`,children:[H.jsx(_,{className:`button`,to:a?`/account/profile`:`/messages/${i}`,children:C(a?`Edit profile`:`Message`)}),H.jsx(my,{user:r})]})]}),H.jsxs(`p`,{className:`row wrap`,children:[H.jsxs(`span`,{className:`muted text`,children:[`@`,i]}),H.jsx(ry,{user:r})]}),r.bio&&H.jsx(`p`,{className:`text`,children:r.bio}),H.jsx(ty,{of:{[C(`Followers`)]:r.followerCount,[C(`Following`)]:r.followingCount,[C(`Likes`)]:r.likesReceived}})]}),H.jsx(dh,{tabs:{[o]:C(`Posts`),[`${o}/comments`]:C(`Comments`),[`${o}/followers`]:C(`Followers`),[`${o}/following`]:C(`Following`),[`${o}/common`]:!!t&&!a&&C(`In common`)}}),c&&H.jsx(n2,{query:c,username:i,empty:s},i+e.list),e.list===`comments`&&H.jsx(t2,{username:i},i),!e.list&&H.jsx(e2,{username:i,empty:s},i)]})}function e2({username:e,empty:t=C(`No posts yet.`)}){let n=K(cu,{username:e},{keepPlace:!0});return H.jsx(ey,{result:n,of:n.data?.user?.posts,empty:t})}function t2({username:e}){let t=K(lu,{username:e},{keepPlace:!0});return H.jsx(X,{result:t,of:t.data?.user?.comments,empty:C(`No comments yet.`),children:({id:e,body:t,createdAt:n})=>H.jsxs(_,{className:`lines`,to:`/comment/${e}`,children:[H.jsx(`span`,{className:`text excerpt`,children:t}),H.jsx(Z,{at:n})]})})}function n2({query:e,username:t,empty:n=C(`Nobody yet.`)}){let r=K(e,{username:t},{keepPlace:!0});return H.jsx(X,{result:r,of:r.data?.user?.people,empty:n,children:e=>H.jsx(hy,{user:e})})}function r2(){let e=K(md,{},{keepPlace:!0});return H.jsx(ey,{result:e,of:e.data?.viewer?.feed,empty:C(`Follow someone, and their posts will be here.`)})}function i2({order:e}){let t=K(hd,{order:e},{keepPlace:!0});return H.jsx(ey,{result:t,of:t.data?.posts,empty:C(`No posts yet.`)})}function a2(){let e=K(gd,{},{keepPlace:!0});return H.jsx(ey,{result:e,of:e.data?.featuredPosts,empty:C(`No posts yet.`)})}function o2(){let{viewer:e,site:t}=E(),n=H.jsx(_,{className:`button primary`,to:t.isRegistrationOpen?`/register`:`/sign-in`,children:t.isRegistrationOpen?C(`Join`):C(`Sign in`)});return H.jsxs(d,{title:C(`Home`),aside:!e&&n,children:[H.jsx(m0,{}),H.jsx(dh,{tabs:{"/":!!e&&C(`Feed`),"/newest":C(`Newest`),"/hot":C(`Hot`),"/featured":C(`Featured`)}}),H.jsx(hn,{})]})}var s2={liked:ef,followed:tf};function c2(){let{list:e=``}=l();return H.jsxs(d,{title:C(`Bookmarks`),children:[H.jsx(dh,{tabs:{"/saved":C(`Bookmarked`),"/saved/liked":C(`Liked`),"/saved/followed":C(`Followed`)}}),H.jsx(l2,{query:s2[e]??_d},e)]})}function l2({query:e}){let t=K(e,{},{keepPlace:e===_d});return H.jsx(ey,{result:t,of:t.data?.viewer?.list,empty:C(`No posts yet.`)})}function u2(){let{data:e}=K(_f,{});return H.jsxs(H.Fragment,{children:[H.jsx(d2,{title:C(`Trending`),tags:e?.trendingTags}),H.jsx(d2,{title:C(`Tags that you follow`),tags:e?.viewer?.followedTags})]})}function d2({title:e,tags:t=[]}){return t.length===0?null:H.jsxs(`section`,{className:`card stack`,"aria-label":e,children:[H.jsx(`h2`,{children:e}),H.jsx(`div`,{className:`row wrap`,children:t.map(({id:e,name:t})=>H.jsx(_,{className:`button shrink`,to:p_(t),children:H.jsxs(`span`,{className:`clip`,children:[`#`,t]})},e))})]})}function f2(){let[e,t]=sr(),{list:n}=l(),r=e.get(`q`)?.trim()??``,i=b.useRef(null),a=o().key;b.useEffect(()=>{i.current&&(i.current.value=r)},[r]);let s=t=>`/search${t}?${e}`;return H.jsxs(d,{title:C(`Search`),children:[H.jsx(`search`,{children:H.jsxs(`form`,{className:`row`,onSubmit:e=>{e.preventDefault(),t({q:i.current?.value??``})},children:[H.jsx(`input`,{ref:i,type:`search`,maxLength:100,"aria-label":C(`Search`)}),H.jsx(`button`,{type:`submit`,className:`primary`,children:C(`Search`)})]})}),r?H.jsxs(H.Fragment,{children:[H.jsx(dh,{tabs:{[s(``)]:C(`Best`),[s(`/newest`)]:C(`Newest`),[s(`/people`)]:C(`People`)}}),H.jsxs(`div`,{className:`stack`,children:[!n&&H.jsx(p2,{query:r,peoplePath:s(`/people`)}),n===`people`?H.jsx(m2,{prefix:r}):H.jsx(h2,{query:r,order:n?`NEWEST`:`BEST`})]},a+r)]}):H.jsxs(H.Fragment,{children:[H.jsx(u2,{}),H.jsx(og,{children:C(`Find posts by their words, and people by their names.`)})]})]})}function p2({query:e,peoplePath:t}){let n=K(pu,{prefix:e}).data?.findUsers.edges??[],[,r]=/^[#＃]([^\s#＃]+)[#＃]?$/.exec(e)??[];return!r&&n.length===0?null:H.jsxs(`ul`,{className:`card rows`,children:[r&&H.jsx(`li`,{children:H.jsxs(_,{className:`link text`,to:p_(r),children:[`#`,r]})}),n.slice(0,3).map(({node:e})=>H.jsx(`li`,{children:H.jsx(hy,{user:e})},e.id)),n.length>3&&H.jsx(`li`,{children:H.jsx(_,{className:`link`,to:t,children:C(`More people`)})})]})}function m2({prefix:e}){let t=K(pu,{prefix:e},{keepPlace:!0});return H.jsx(X,{result:t,of:t.data?.findUsers,empty:C(`Nobody has such a name.`),children:e=>H.jsx(hy,{user:e})})}function h2(e){let t=K(nf,e,{keepPlace:!0});return H.jsx(X,{result:t,of:t.data?.searchPosts,className:`stack`,empty:C(`No post has all of these words.`),children:(e,t)=>H.jsx(g2,{post:e,title:_2(t.title),body:_2(t.snippet)})})}function g2(e){let[t]=b.useState(e.post.editedAt);return t===e.post.editedAt?H.jsx(mv,{...e}):H.jsx(mv,{post:e.post})}function _2(e){let t=0;return e.map(({text:e,isMatch:n})=>(t+=e.length,n?H.jsx(`mark`,{children:e},t):e))}function e4(e,t,n){let[r,i]=sr();return[Object.keys(t).find(t=>t===r.get(e))??n,t=>i({[e]:t},{replace:!0})]}var t4=Y(()=>x(()=>import(`./actions-KvC4YdlD.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`CommentActions`),n4=e=>`comment.${e}`;function r4({comment:e,target:t}){let{id:n,replies:r}=e,i=r.edges.map(({node:e})=>e);if(t&&![e,...i].some(e=>e.id===t.id)){let e=i.findIndex(({createdAt:e})=>Date.parse(e)>Date.parse(t.createdAt));i.splice(e<0?i.length:e,0,t)}return H.jsxs(H.Fragment,{children:[H.jsx(a4,{comment:e,isTarget:n===t?.id}),H.jsxs(`div`,{className:`replies`,children:[i.map(e=>H.jsx(a4,{comment:e,isTarget:e.id===t?.id},e.id)),r.pageInfo.hasNextPage&&H.jsx(U,{action:()=>z.query({query:ud,variables:{id:n,after:r.pageInfo.endCursor},fetchPolicy:`network-only`}),children:C(`More replies`)})]})]})}function i4(e){e?.focus()}function a4({comment:e,isTarget:t}){let n=!!hh(n4(e.id)).value,[r,i]=b.useState(n?`restored`:`closed`),a=b.useRef(null),o=r!==`closed`;if(e.isDeleted)return H.jsx(`p`,{className:`muted`,children:C(`This comment was deleted.`)});let s=H.jsxs(H.Fragment,{children:[H.jsx(Z,{at:e.createdAt}),e.editedAt&&` · ${C(`edited`)}`]});return H.jsxs(`div`,{className:t?`remark target`:`remark`,ref:t?i4:void 0,tabIndex:t?-1:void 0,children:[H.jsx(ag,{user:e.author,detail:s,children:H.jsx(gg,{title:C(`Comment`),children:H.jsx(t4,{comment:e})})}),H.jsxs(`p`,{className:`text`,children:[e.replyTo&&H.jsxs(`bdi`,{className:`muted`,children:[`@`,e.replyTo.displayName,` `]}),H.jsx(g_,{parts:e.bodyParts})]}),H.jsxs(`div`,{className:`row wrap actions`,children:[H.jsx(dv,{of:e}),H.jsx(`button`,{ref:a,type:`button`,className:`quiet`,"aria-expanded":o,onClick:()=>i(o?`closed`:`opened`),children:C(`Reply`)}),H.jsx(fv,{of:e})]}),o&&H.jsx(o4,{subjectId:e.id,prompt:C(`Write a reply`),autoFocus:r===`opened`,onEmptied:function(){i(`closed`),a.current?.focus()}})]})}function o4({subjectId:e,...t}){let n=nh();return n?H.jsx(`button`,{type:`button`,onClick:n,children:C(`Sign in to comment`)}):H.jsx(l_,{draftName:n4(e),send:async function(t,n){let{comment:r}=await V(dd,{input:{subjectId:e,body:t,idempotencyKey:n}},[lu]),i=`Comment:${r?.id}`;r?.parent?oy(`Comment:${r.parent.id}`,`replies`,i,()=>!0):oy(`Post:${e}`,`comments`,i,e=>e.includes(`OLDEST`)),w(C(`Posted.`))},...t})}var s4={OLDEST:C(`Oldest first`),NEWEST:C(`Newest first`),MOST_LIKED:C(`Most liked`)};function c4(e){b.useEffect(()=>{e&&z.query({query:od,variables:{id:e},fetchPolicy:`no-cache`}).catch(()=>{})},[e])}function l4(){let{id:e=``}=l(),[t,n]=e4(`order`,s4,`OLDEST`),r=K(sd,{id:e}),[i]=r.data?.nodes??[];return c4(e),i?.__typename===`Post`?H.jsxs(d,{title:C(`Post`),children:[H.jsx(mv,{post:i,whole:!0}),H.jsx(o4,{subjectId:e,prompt:C(`Write a comment`)},e),H.jsxs(`div`,{className:`row`,children:[H.jsx(`h2`,{className:`grow`,children:C(`Comments`)}),H.jsx(ch,{compact:!0,label:C(`Order`),options:s4,value:t,onValue:n})]}),H.jsx(u4,{id:e,order:t},e+t)]}):H.jsx(J,{result:r})}function u4(e){let t=K(cd,e,{keepPlace:!0}),[n]=t.data?.nodes??[];return H.jsx(X,{result:t,of:n?.__typename===`Post`?n.comments:null,empty:C(`No comments yet.`),children:e=>H.jsx(r4,{comment:e})})}function d4(){let{id:e=``}=l(),t=K(ld,{id:e}),[n]=t.data?.nodes??[],r=n?.__typename===`Comment`?n:void 0;return c4(r?.post?.id),r?r.post?H.jsxs(d,{title:C(`Post`),children:[H.jsx(mv,{post:r.post}),H.jsx(`div`,{className:`card`,children:H.jsx(r4,{comment:r.parent??r,target:r},e)}),H.jsx(_,{className:`button`,to:`/post/${r.post.id}`,children:C(`All comments`)})]}):H.jsx(lg,{}):H.jsx(J,{result:t})}function $({to:e,also:t=[],icon:n,label:r,badge:i=0}){let a=`/${o().pathname.split(`/`)[1]}`;return H.jsxs(_,{className:`entry`,to:e,"aria-current":[e,...t].includes(a)&&`page`,children:[H.jsx(n,{}),H.jsx(`span`,{children:r}),` `,i>0&&H.jsx(`b`,{className:`badge`,children:sm(i)})]})}var{style:f4}=document.documentElement;f4.colorScheme=localStorage.getItem(`renao.theme`)??``;function p4(){f4.colorScheme=(f4.colorScheme?f4.colorScheme===`dark`:matchMedia(`(prefers-color-scheme: dark)`).matches)?`light`:`dark`,localStorage.setItem(`renao.theme`,f4.colorScheme)}function m4(){return H.jsxs(`div`,{className:`row`,children:[H.jsxs(`button`,{type:`button`,className:`grow`,lang:_r?`en`:`zh`,onClick:ti,children:[H.jsx(fe,{}),` `,_r?`English`:`中文`]}),H.jsxs(`button`,{type:`button`,className:`grow`,onClick:p4,children:[H.jsx(ln,{}),` `,C(`Theme`)]})]})}function h4(){let{viewer:e}=E();return H.jsxs(H.Fragment,{children:[H.jsxs(`nav`,{"aria-label":C(`Main`),children:[H.jsx($,{to:`/`,also:[`/newest`,`/hot`,`/featured`],icon:ir,label:C(`Home`)}),H.jsx($,{to:`/search`,also:[`/tag`],icon:me,label:C(`Search`)}),H.jsx($,{to:`/notifications`,icon:nt,label:C(`Notifications`),badge:e?.unreadNotificationCount}),H.jsx($,{to:`/messages`,icon:oe,label:C(`Messages`),badge:e?.unreadMessageCount}),H.jsx(`div`,{className:`on-phone`,children:H.jsx($,{to:`/more`,icon:gn,label:C(`More`)})}),H.jsx(`div`,{className:`on-desktop`,children:H.jsx(_4,{})})]}),H.jsx(`div`,{className:`on-desktop account`,children:H.jsx(t3,{})})]})}function g4(){return H.jsx(d,{title:C(`More`),children:H.jsxs(`div`,{className:`card stack`,children:[H.jsx(`div`,{children:H.jsx(_4,{})}),H.jsx(t3,{})]})})}function _4(){let{viewer:e}=E(),{isModerator:t,isCashier:n,isAdmin:r}=hi();return H.jsxs(H.Fragment,{children:[H.jsx($,{to:`/send-packet`,icon:_e,label:C(`Red packet`)}),H.jsx($,{to:`/wallet`,icon:fn,label:C(`Wallet`)}),H.jsx($,{to:`/places`,icon:ae,label:C(`Nearby`)}),H.jsx($,{to:`/check-in`,icon:et,label:C(`Check-in`)}),e&&H.jsx($,{to:`/saved`,icon:tt,label:C(`Bookmarks`)}),e&&H.jsx($,{to:`/account`,icon:ur,label:C(`Account`)}),t&&H.jsx($,{to:`/moderation`,icon:or,label:C(`Moderation`)}),n&&H.jsx($,{to:`/till`,icon:a,label:C(`Till`)}),r&&H.jsx($,{to:`/admin`,icon:rr,label:C(`Administration`)})]})}async function e3(){await di(async()=>(await V(ls,{}),gh(),null),`/`).catch(e=>w(C(`You are still signed in. {cause}`,{cause:m(e)})))}function t3(){let{viewer:e,site:t}=E();return H.jsxs(`div`,{className:`stack`,children:[H.jsx(m4,{}),e?H.jsxs(`div`,{className:`row`,children:[H.jsxs(_,{className:`row grow`,to:`/user/${e.user.username}`,children:[H.jsx(ig,{user:e.user}),H.jsx(`b`,{className:`clip`,children:e.user.displayName})]}),H.jsx(U,{className:`quiet`,action:e3,children:C(`Sign out`)})]}):H.jsx(_,{className:`button primary`,to:`/sign-in`,children:C(`Sign in`)}),t.hasPlayground&&H.jsx(`a`,{className:`muted`,href:`playground`,children:C(`API playground`)})]})}function n3(e,t){return e.pipe(i(500,cn,{leading:!0,trailing:!0})).subscribe(()=>eh(t))}function r3(){let e=s(os,{variables:{isSignedIn:!!T}}),{pathname:t}=o(),n=ge()===`POP`,r=b.useRef(null),i=b.useRef(t);return b.useEffect(()=>{if(!T)return;let e=z.subscribe({query:tc}).pipe(ar()),t=t=>e.pipe(tr(({data:e})=>e&&t(e.viewerChanged)),f()),n=n3(_n(z.subscribe({query:ec}),t(e=>e.unreadNotificationCount)),[gs,ao]);return n.add(n3(z.subscribe({query:cc}),[nc,rc])),n.add(n3(t(e=>e.unreadMessageCount),[nc])),n.add(n3(t(e=>e.wallet.version),[au])),()=>n.unsubscribe()},[]),b.useEffect(()=>{let e=n||t===i.current;i.current=t,e||r.current?.querySelector(`.target:focus`)||(scrollTo(0,0),r.current?.contains(document.activeElement)||r.current?.focus({preventScroll:!0}))},[t,n]),e.data?H.jsxs(pi,{value:e.data,children:[H.jsxs(`div`,{className:`shell`,children:[H.jsxs(`header`,{className:`sidebar`,children:[H.jsx(`button`,{type:`button`,className:`skip primary`,onClick:()=>r.current?.focus(),children:C(`Skip to content`)}),H.jsxs(_,{className:`brand`,to:`/`,children:[H.jsx(`img`,{src:a1,alt:``}),C(`Renao`)]}),H.jsx(h4,{})]}),H.jsx(`main`,{ref:r,tabIndex:-1,children:H.jsx(ug,{attempt:t,children:H.jsx(hn,{})})})]}),H.jsx(mg,{}),H.jsx(i3,{})]}):H.jsx(J,{result:e})}function i3(){let e=ce(rm),t=ce(ai);return H.jsxs(`div`,{className:`notices`,role:`status`,children:[e&&H.jsx(`p`,{children:C(`The connection is lost. Reconnecting…`)}),t&&H.jsx(`p`,{className:`text`,children:t})]})}function a3(){let{name:e=``}=l(),t=K(ep,{name:e},{keepPlace:!0}),n=t.data?.tag;if(!n)return H.jsx(J,{result:t});let r=H.jsx(U,{className:n.isFollowing?``:`primary`,needsUser:!0,action:()=>V(n.isFollowing?gu:hu,{id:n.id},[md]),children:n.isFollowing?C(`Unfollow`):C(`Follow`)});return H.jsxs(d,{title:`#${n.name}`,aside:r,children:[H.jsx(`p`,{className:`muted`,children:C(`Followers: {n}`,{n:n.followerCount})}),H.jsx(ey,{result:t,of:n.posts,empty:C(`No posts yet.`)})]})}var o3=Y(()=>x(()=>import(`./Account-BLifSVaQ.js`),__vite__mapDeps([8,2,3,9]),import.meta.url),`Account`),s3=Y(()=>x(()=>import(`./Admin-DY4lvb1v.js`),__vite__mapDeps([10,3,2,11,12,13]),import.meta.url),`Admin`),c3=Y(()=>x(()=>import(`./Forgotten-DQZ2goz3.js`),__vite__mapDeps([14,3,2]),import.meta.url),`Forgotten`),l3=Y(()=>x(()=>import(`./MailedLink-A6hLd6Up.js`),__vite__mapDeps([15,2,3,9]),import.meta.url),`MailedLink`),u3=Y(()=>x(()=>import(`./Moderation-kZKO9vM6.js`),__vite__mapDeps([16,3,2,4,17,7]),import.meta.url),`Moderation`),d3=Y(()=>x(()=>import(`./Nearby-P5SFuFKp.js`),__vite__mapDeps([18,3,2,11,12]),import.meta.url),`Nearby`),f3=Y(()=>x(()=>import(`./PhoneSignIn-D2oL9Jp5.js`),__vite__mapDeps([19,3,2]),import.meta.url),`PhoneSignIn`),p3=Y(()=>x(()=>import(`./Place-TcFd7c7n.js`),__vite__mapDeps([20,2,3,12,13]),import.meta.url),`Place`),m3=Y(()=>x(()=>import(`./Till-P-itmBJY.js`),__vite__mapDeps([21,3,2]),import.meta.url),`Till`);function h3(){return T?H.jsx(dr,{to:`/`,replace:!0}):H.jsx(hn,{})}function g3(){return E().site.isMembersOnly?H.jsx(_3,{}):H.jsx(hn,{})}function _3(){let{pathname:e,search:t}=o();return T?H.jsx(hn,{}):H.jsx(dr,{to:`/sign-in`,state:e+t,replace:!0})}function e6({right:e,screen:t}){return hi()[e]?t:H.jsx(lg,{})}function t6(){let[,e,t=``]=/^\/(activate|reset)=(.*)$/.exec(o().pathname)??[];return e?H.jsx(l3,{isReset:e===`reset`,secret:t},t):H.jsx(lg,{})}fr.createRoot(document.getElementById(`root`)).render(H.jsx(b.StrictMode,{children:H.jsx(tn,{client:z,children:H.jsx(ht,{children:H.jsx(function(){return H.jsx(he,{children:H.jsxs(v,{element:H.jsx(r3,{}),children:[H.jsxs(v,{element:H.jsx(h3,{}),children:[H.jsx(v,{path:`sign-in`,element:H.jsx(rg,{},`sign-in`)}),H.jsx(v,{path:`register`,element:H.jsx(rg,{registering:!0},`register`)}),H.jsx(v,{path:`phone`,element:H.jsx(f3,{})})]}),H.jsx(v,{path:`forgotten`,element:H.jsx(c3,{})}),H.jsx(v,{path:`more`,element:H.jsx(g4,{})}),H.jsxs(v,{element:H.jsx(g3,{}),children:[H.jsxs(v,{element:H.jsx(o2,{}),children:[H.jsx(v,{index:!0,element:T?H.jsx(r2,{}):H.jsx(dr,{to:`/newest`,replace:!0})}),H.jsx(v,{path:`newest`,element:H.jsx(i2,{order:`NEWEST`},`newest`)}),H.jsx(v,{path:`hot`,element:H.jsx(i2,{order:`HOT`},`hot`)}),H.jsx(v,{path:`featured`,element:H.jsx(a2,{})})]}),H.jsx(v,{path:`post/:id`,element:H.jsx(l4,{})}),H.jsx(v,{path:`comment/:id`,element:H.jsx(d4,{})}),H.jsx(v,{path:`search/:list?`,element:H.jsx(f2,{})}),H.jsx(v,{path:`tag/:name`,element:H.jsx(a3,{})}),H.jsx(v,{path:`user/:username/:list?`,element:H.jsx(_y,{})}),H.jsx(v,{path:`packet/:id`,element:H.jsx(i0,{})}),H.jsx(v,{path:`places`,element:H.jsx(d3,{})}),H.jsx(v,{path:`place/:id`,element:H.jsx(p3,{})})]}),H.jsxs(v,{element:H.jsx(_3,{}),children:[H.jsx(v,{path:`notifications`,element:H.jsx(s1,{})}),H.jsx(v,{path:`messages`,element:H.jsx(i1,{})}),H.jsx(v,{path:`messages/:username`,element:H.jsx(n1,{})}),H.jsx(v,{path:`messages/ended/:id`,element:H.jsx(r1,{})}),H.jsx(v,{path:`saved/:list?`,element:H.jsx(c2,{})}),H.jsx(v,{path:`send-packet`,element:H.jsx(tv,{})}),H.jsx(v,{path:`wallet/:list?`,element:H.jsx(av,{})}),H.jsx(v,{path:`check-in`,element:H.jsx(m1,{})}),H.jsx(v,{path:`account/*`,element:H.jsx(o3,{})}),H.jsx(v,{path:`moderation/*`,element:H.jsx(e6,{right:`isModerator`,screen:H.jsx(u3,{})})}),H.jsx(v,{path:`admin/*`,element:H.jsx(e6,{right:`isAdmin`,screen:H.jsx(s3,{})})}),H.jsx(v,{path:`till`,element:H.jsx(e6,{right:`isCashier`,screen:H.jsx(m3,{})})})]}),H.jsx(v,{path:`*`,element:H.jsx(t6,{})})]})})},{})})})}));export{hm as $,pl as $t,_g as A,hi as An,ts as At,ng as B,po as Bt,p1 as C,sf as Cn,co as Ct,u_ as D,ns as Dn,cf as Dt,X as E,mc as En,_o as Et,lg as F,w as Fn,ao as Ft,lh as G,ll as Gt,gh as H,so as Ht,J as I,C as In,uu as It,sh as J,fo as Jt,ch as K,il as Kt,ag as L,x as Ln,uo as Lt,pg as M,mi as Mn,gd as Mt,Y as N,di as Nn,pu as Nt,o_ as O,fc as On,io as Ot,og as P,T as Pn,hu as Pt,V as Q,as as Qt,q as R,rf as Rt,e0 as S,ho as Sn,ha as St,Z as T,rl as Tn,oc as Tt,d as U,uc as Ut,tg as V,ol as Vt,dh as W,rs as Wt,ah as X,af as Xt,uh as Y,su as Yt,U as Z,is as Zt,u0 as _,fl as _n,_a as _t,dy as a,ds as an,fm as at,Q as b,hl as bn,mo as bt,ay as c,nl as cn,pp as ct,ty as d,eo as dn,sl as dt,ed as en,um as et,ey as f,go as fn,lc as ft,h0 as g,lo as gn,hc as gt,m0 as h,sd as hn,oo as ht,ly as i,ps as in,lm as it,e_ as j,E as jn,dl as jt,n_ as k,al as kn,ro as kt,ry as l,pc as ln,R as lt,nv as m,ml as mn,iu as mt,e4 as n,ad as nn,dm as nt,fy as o,to as on,z as ot,rv as p,gl as pn,_u as pt,W as q,dc as qt,hy as r,tl as rn,cm as rt,py as s,ms as sn,fp as st,$ as t,cl as tn,sm as tt,ny as u,no as un,hs as ut,l0 as v,gu as vn,ld as vt,m_ as w,ga as wn,pd as wt,_1 as x,fd as xn,es as xt,o0 as y,ul as yn,cd as yt,K as z,fs as zt};