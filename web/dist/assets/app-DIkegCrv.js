const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["./PersonActions-ec6uHtYh.js","./PersonActions-4Su2eGoQ.js","./libraries-C7aqvK29.js","./rolldown-runtime-Dl_DZoUm.js","./Report-CaxT7Nqz.js","./MessageActions-B9SNycvX.js","./actions-XCpFQ1CN.js","./Pages-nLqScTKg.js","./Account-BvVgV2HR.js","./Admin-BIC1MkM3.js","./locate-BhPOAqbY.js","./Sale-CDjZ5S_S.js","./Forgotten-CKsesrWc.js","./MailedLink-BtSM14pI.js","./Moderation-fwp2QUXG.js","./ReasonForm-6IHldapt.js","./Nearby-BgEgWYos.js","./PhoneSignIn-CfswuS3k.js","./Place-BqQo90Y3.js","./Till-CScMlv-b.js"])))=>i.map(i=>d[i]);
import{n as e}from"./rolldown-runtime-Dl_DZoUm.js";import{$t as t,At as s,B,Bt as i,C as a,Ct as o,Dt as n,E as c,Et as l,Ft as u,G,Gt as f,H,Ht as r,I,It as ee,Jt as te,Kt as ne,L as re,Lt as ie,M as ae,Mt as g,N as oe,Nt as se,Ot as ce,Pt as le,Q as ue,Qt as de,R as fe,Rt as pe,S as me,St as he,Tt as ge,U as _e,Ut as gt,V as tr,Vt as dn,Wt as rt,X as it,Xt as at,Y as fn,Yt as _n,Z as ln,Zt as sn,_t,a as tn,b as nr,bt as pn,ct,dt,et,ft,gt as _,h as en,ht,i as nn,j as rn,jt as an,kt as on,lt,m as cn,mt,n as un,nt,ot,pt,q as mn,qt as hn,r as gn,st,t as er,tt,ut,v as rr,vt as ir,w as ar,wt as or,x as sr,xt as v,yt as cr,zt as y}from"./libraries-C7aqvK29.js";(function(){let e=document.createElement(`link`).relList;if(e&&e.supports&&e.supports(`modulepreload`))return;for(let e of document.querySelectorAll(`link[rel="modulepreload"]`))t(e);new MutationObserver(e=>{for(let n of e)if(n.type===`childList`)for(let e of n.addedNodes)e.tagName===`LINK`&&e.rel===`modulepreload`&&t(e)}).observe(document,{childList:!0,subtree:!0});function t(e){var t;if(e.ep)return;e.ep=!0;let n=(t={},e.integrity&&(t.integrity=e.integrity),e.referrerPolicy&&(t.referrerPolicy=e.referrerPolicy),t.credentials=e.crossOrigin===`use-credentials`?`include`:e.crossOrigin===`anonymous`?`omit`:`same-origin`,t);fetch(e.href,n).catch(()=>{})}})();var b=e(t(),1),lr=n(),ur=`modulepreload`,dr={},fr={},pr=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},x=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e,t){return new URL(e,t).href}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return pr(dr,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?fr[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:ur,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete fr[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(fr[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},mr=(localStorage.getItem(`renao.language`)??navigator.language).startsWith(`zh`),S=mr?`zh-CN`:navigator.language.startsWith(`en`)?navigator.language:`en`,hr=mr?(await x(async()=>{let{chinese:e}=await import(`./chinese-CQh0ouH4.js`);return{chinese:e}},[],import.meta.url)).chinese:void 0;document.documentElement.lang=S;function gr(){localStorage.setItem(`renao.language`,mr?`en`:`zh`),location.reload()}function C(e,t={}){return(hr?.[e]??e).replace(/\{(\w+)\}/g,(e,n)=>t[n]?.toLocaleString(S)??``)}var _r=5e3,ei=`renao.notice`,ti,ni=ie(``);function w(e){ni(e),clearTimeout(ti),ti=setTimeout(ni,_r,``)}w(sessionStorage.getItem(ei)??``),sessionStorage.removeItem(ei);var ri=`renao.token`,T=localStorage.getItem(ri),ii=T?{Authorization:`Bearer ${T}`}:{},ai=!1;function oi(e,t){e?localStorage.setItem(ri,e):localStorage.removeItem(ri),function(e){sessionStorage.setItem(ei,e)}(t),location.reload()}async function si(e,t,n=``){ai=!0;try{let r=await e();history.replaceState(null,``,`#${t}`),oi(r,n)}catch(e){throw ai=!1,e}}function ci(){T&&!ai&&oi(null,C(`You have been signed out.`))}addEventListener(`storage`,e=>e.key===ri&&location.reload());var li=b.createContext(null);function E(){return b.use(li)}function ui(){return E().viewer}function di(){let{viewer:e}=E(),t=e?.user.role===`ADMIN`;return{isAdmin:t,isModerator:t||e?.user.role===`MODERATOR`,isCashier:t||!!e?.isStaff}}var fi=g`
    fragment Credentials on Viewer {
  id
  email
  pendingEmail
  phone
  hasPassword
}
    `,pi=g`
    fragment Place on Place {
  id
  name
  category
  address
  latitude
  longitude
}
    `,mi=g`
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
    `,hi=g`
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
    `,gi=g`
    fragment Unread on Viewer {
  id
  unreadNotificationCount
  unreadMessageCount
}
    `,_i=g`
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
    `,ea=g`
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
    `,ta=g`
    fragment Stock on Voucher {
  id
  version
  remaining
  endsAt
  myOrder {
    id
  }
}
    `,na=g`
    fragment Sale on Voucher {
  ...Stock
  name
  price
  faceValue
  stock
  startsAt
}
    `,ra=g`
    fragment Streak on Viewer {
  id
  today
  isCheckedIn
  checkInStreak
}
    `,ia=g`
    fragment Balance on Wallet {
  id
  version
  balance
}
    `,O=g`
    fragment PersonRow on User {
  ...Person
  bio
  isFollowing
  isFollower
  isRequested
}
    `,k=g`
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
    `,A=g`
    fragment More on PageInfo {
  hasNextPage
  endCursor
}
    `,j=g`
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
    `,M=g`
    fragment Refusal on UserError {
  code
  reason
  field
  min
  max
  until
}
    `,aa=g`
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
    `,N=g`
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
    `,P=g`
    fragment Heart on Likeable {
  id
  likeCount
  likeVersion
  isLiked
}
    `,F=g`
    fragment Reactions on Likeable {
  id
  reactionVersion
  reactions {
    emoji
    count
    isMine
  }
}
    `,oa=g`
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
    `,sa=g`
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
    `,ca=g`
    fragment TopComment on Comment {
  ...Remark
  replies(first: 3) {
    ...ReplyPage
  }
}
    `,h=g`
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
    `,L=g`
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
    `,R=g`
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
    `,la=g`
    query Credentials {
  viewer {
    ...Credentials
  }
}
    ${fi}`,ua=g`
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
${M}`,da=g`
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
    ${fi}
${M}`,fa=g`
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
    ${fi}
${M}`,pa=g`
    mutation ResendActivation {
  payload: resendActivation {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ma=g`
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
    ${A}`,ha=g`
    mutation EndSession($id: ID!) {
  payload: endSession(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ga=g`
    mutation EndOtherSessions {
  payload: endSessions(input: {keepCurrent: true}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_a=g`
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
${A}`,eo=g`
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
${A}`,to=g`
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
${A}`,no=g`
    mutation DeleteAccount($input: DeleteAccountInput!) {
  payload: deleteAccount(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ro=g`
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
    `,io=g`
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
    `,ao=g`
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
    ${pi}
${A}`,oo=g`
    query ManagedPlace($id: ID!) {
  place(id: $id) {
    ...Staffed
  }
}
    ${mi}
${pi}`,so=g`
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
    ${M}`,co=g`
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
    ${pi}
${M}`,lo=g`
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
    ${mi}
${pi}
${M}`,uo=g`
    mutation DeletePlace($id: ID!) {
  payload: deletePlace(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,fo=g`
    mutation CreateVoucher($input: CreateVoucherInput!) {
  payload: createVoucher(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,po=g`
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
    ${ta}
${M}`,mo=g`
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
    ${hi}
${D}
${A}`,ho=g`
    query OrderByCode($code: String!) {
  voucherOrderByCode(code: $code) {
    ...Order
  }
}
    ${hi}
${D}`,go=g`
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
    ${hi}
${D}
${M}`,_o=g`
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
    ${hi}
${D}
${M}`,es=g`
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
    ${gi}
${D}`,ts=g`
    mutation Login($input: LoginInput!) {
  payload: login(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ns=g`
    mutation Register($input: RegisterInput!) {
  payload: register(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,rs=g`
    mutation Logout {
  payload: logout {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,is=g`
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
    ${M}`,as=g`
    mutation RequestPhoneCode($input: RequestPhoneCodeInput!) {
  payload: requestPhoneCode(input: $input) {
    phone
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,os=g`
    mutation LoginWithPhoneCode($input: LoginWithPhoneCodeInput!) {
  payload: loginWithPhoneCode(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ss=g`
    mutation RequestPasswordReset($input: RequestPasswordResetInput!) {
  payload: requestPasswordReset(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,cs=g`
    mutation ResetPassword($input: ResetPasswordInput!) {
  payload: resetPassword(input: $input) {
    token
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ls=g`
    mutation ActivateEmail($input: ActivateEmailInput!) {
  payload: activateEmail(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,us=g`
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
    ${gi}
${_i}
${D}
${A}`,ds=g`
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
    ${gi}
${M}`,fs=g`
    subscription NotificationReceived {
  notificationReceived {
    id
  }
}
    `,ps=g`
    subscription ViewerChanged {
  viewerChanged {
    ...Unread
    wallet {
      ...Balance
    }
  }
}
    ${gi}
${ia}`,ms=g`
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
${A}`,hs=g`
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
${ea}
${A}`,gs=g`
    mutation SendMessage($input: SendMessageInput!) {
  payload: sendMessage(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_s=g`
    mutation DeleteMessage($id: ID!) {
  payload: deleteMessage(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,ec=g`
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
    ${gi}
${M}`,tc=g`
    subscription MessageReceived {
  messageReceived {
    id
  }
}
    `,nc=g`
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
    ${pi}
${A}`,rc=g`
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
    ${pi}
${A}`,ic=g`
    query Place($id: ID!) {
  place(id: $id) {
    ...Place
  }
}
    ${pi}`,ac=g`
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
    ${na}
${ta}
${A}`,oc=g`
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
${h}
${A}`,sc=g`
    subscription VoucherChanged($id: ID!) {
  voucherChanged(id: $id) {
    ...Stock
  }
}
    ${ta}`,cc=g`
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
    ${ta}
${ia}
${M}`,lc=g`
    query Streak {
  serverTime
  viewer {
    ...Streak
  }
}
    ${ra}`,uc=g`
    query CheckInDays($year: Int!, $month: Int!) {
  viewer {
    id
    checkInDays(year: $year, month: $month)
  }
}
    `,dc=g`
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
    ${ra}
${M}`,fc=g`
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
${A}`,pc=g`
    mutation ResolveReport($input: ResolveReportInput!) {
  payload: resolveReport(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,mc=g`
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
${A}`,hc=g`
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
${h}
${A}`,gc=g`
    query Words($allowed: Boolean!, $after: String) {
  sensitiveWords(allowed: $allowed, first: 100, after: $after) {
    nodes
    pageInfo {
      ...More
    }
  }
}
    ${A}`,_c=g`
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
${A}`,el=g`
    mutation AddWords($input: SensitiveWordsInput!) {
  payload: addSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,tl=g`
    mutation RemoveWords($input: SensitiveWordsInput!) {
  payload: removeSensitiveWords(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,nl=g`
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
    ${M}`,rl=g`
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
    ${M}`,il=g`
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
    ${M}`,al=g`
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
    ${M}`,ol=g`
    mutation RemoveContent($input: RemoveContentInput!) {
  payload: removeContent(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,sl=g`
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
${M}`,cl=g`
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
${M}`,ll=g`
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
${M}`,ul=g`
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
    ${h}
${D}`,dl=g`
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
${A}`,fl=g`
    subscription PacketChanged($id: ID!) {
  redPacketChanged(id: $id) {
    ...PacketState
  }
}
    ${h}`,pl=g`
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
    ${ia}
${M}`,ml=g`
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
    ${h}
${ia}
${M}`,hl=g`
    query Balance {
  viewer {
    id
    wallet {
      ...Balance
    }
  }
}
    ${ia}`,gl=g`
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
    ${A}`,_l=g`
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
    ${A}`,eu=g`
    query Profile($username: String!) {
  user(username: $username) {
    ...Standing
    likesReceived
  }
}
    ${k}
${O}
${D}`,tu=g`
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
${h}
${A}`,nu=g`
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
    ${A}`,ru=g`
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
${A}`,iu=g`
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
${A}`,au=g`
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
${A}`,ou=g`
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
${A}`,su=g`
    query SuggestUsers($prefix: String!) {
  findUsers(prefix: $prefix, first: 5) {
    nodes {
      id
      username
      displayName
    }
  }
}
    `,cu=g`
    mutation Follow($id: ID!) {
  payload: follow(input: {id: $id}) {
    ...Followed
  }
}
    ${aa}
${M}`,lu=g`
    mutation Unfollow($id: ID!) {
  payload: unfollow(input: {id: $id}) {
    ...Followed
  }
}
    ${aa}
${M}`,uu=g`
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
${M}`,du=g`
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
${M}`,fu=g`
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
${M}`,pu=g`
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
${M}`,mu=g`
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
${M}`,hu=g`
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
${M}`,gu=g`
    mutation Report($input: ReportInput!) {
  payload: report(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_u=g`
    query CountView($id: ID!) {
  post(id: $id) {
    id
  }
}
    `,ed=g`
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
${h}`,td=g`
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
    ${ca}
${oa}
${N}
${P}
${F}
${D}
${sa}
${A}`,nd=g`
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
    ${ca}
${oa}
${N}
${P}
${F}
${D}
${sa}
${A}
${L}
${h}`,rd=g`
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
    ${sa}
${oa}
${N}
${P}
${F}
${D}
${A}`,id=g`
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
    ${ca}
${oa}
${N}
${P}
${F}
${D}
${sa}
${A}
${M}`,ad=g`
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
    ${oa}
${N}
${P}
${F}
${D}
${M}`,od=g`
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
    ${oa}
${N}
${P}
${F}
${D}
${M}`,sd=g`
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
${h}
${A}`,cd=g`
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
${h}
${A}`,ld=g`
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
${h}
${A}`,ud=g`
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
${h}
${A}`,dd=g`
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
${h}
${A}`,fd=g`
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
${h}
${A}`,pd=g`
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
${h}
${A}`,md=g`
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
${A}`,hd=g`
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
${A}`,gd=g`
    mutation CreatePost($input: CreatePostInput!) {
  payload: createPost(input: $input) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,_d=g`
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
${h}
${M}`,ef=g`
    mutation DeletePost($id: ID!) {
  payload: deletePost(input: {id: $id}) {
    userErrors {
      ...Refusal
    }
  }
}
    ${M}`,tf=g`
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
    ${M}`,nf=g`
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
    ${M}`,rf=g`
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
${M}`,af=g`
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
${M}`,of=g`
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
${M}`,sf=g`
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
${M}`,cf=g`
    subscription Hearts($ids: [ID!]!) {
  likeCountChanged(ids: $ids) {
    ...Heart
  }
}
    ${P}`,lf=g`
    subscription ReactionsChanged($ids: [ID!]!) {
  reactionsChanged(ids: $ids) {
    ...Reactions
  }
}
    ${F}`,uf=g`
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
    `,df=g`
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
${h}
${A}`,ff={Followable:[`Post`,`Tag`,`User`],Likeable:[`Comment`,`Post`],Node:[`Comment`,`Conversation`,`Message`,`Notification`,`Place`,`Post`,`RedPacket`,`Report`,`Tag`,`User`,`Voucher`,`VoucherOrder`,`Wallet`]},pf={Comment:{fields:{replies:y(),likers:y([`order`])}},Complaint:{merge:!0},Conversation:{fields:{messages:y()}},LedgerTotals:{merge:!0},Place:{fields:{reviews:y(),vouchers:y([`onSale`])}},Post:{fields:{comments:y([`order`]),followers:y(),likers:y([`order`])}},Query:{fields:{findUsers:y([`prefix`]),pinnedPosts:y(),featuredPosts:y(),moderationLog:y(),users:y([`role`,`isSuspended`]),places:y([`category`,`name`]),nearbyPlaces:y([`latitude`,`longitude`,`radiusMeters`,`category`]),posts:y([`order`]),reports:y([`status`]),searchPosts:y([`query`,`order`]),ledgerEntries:y([`from`,`to`,`kind`])}},Reaction:{fields:{users:y()}},RedPacket:{fields:{claims:y()}},Relationship:{merge:!0},Site:{merge:!0},Tag:{fields:{posts:y(),followers:y()}},TextFragment:{merge:!0},TextPart:{merge:!0},Traffic:{merge:!0},TrafficDay:{merge:!0},User:{fields:{comments:y(),followers:y(),following:y(),commonFollowing:y(),posts:y()}},Viewer:{fields:{blockedUsers:y(),bookmarks:y(),feed:y(),followedPosts:y(),likedPosts:y(),conversations:y(),mutedUsers:y(),notifications:y([`kind`]),sessions:y(),followRequests:y(),voucherOrders:y()}},Voucher:{fields:{orders:y()}},Wallet:{fields:{entries:y()}}};function mf(e){let t=e.merge;return{...e,merge(e,n,r){let i=t(e,n,r),a=e?.edges.findIndex(({cursor:e})=>e===i.edges.at(-1)?.cursor)??-1;return e&&a>=0?{...e,edges:[...i.edges,...e.edges.slice(a+1)]}:i}}}var hf=new ee({possibleTypes:ff,typePolicies:{...pf,Conversation:{fields:{messages:mf(pf.Conversation.fields.messages)}},Wallet:{fields:{entries:mf(pf.Wallet.fields.entries)}}}}),gf={likeVersion:P,reactionVersion:F},_f={Post:gf,Comment:gf,RedPacket:{version:h},Voucher:{version:ta},Wallet:{version:ia}};function ep(e){if(typeof e==`object`&&e){Object.values(e).forEach(ep);for(let[t,n]of Object.entries(_f[String(e.__typename)]??{})){let r=t in e&&hf.readFragment({id:`${e.__typename}:${e.id}`,fragment:n});r&&Number(r[t])>Number(e[t])&&Object.assign(e,r)}}}var tp=new pe((e,t)=>t(e).pipe(dn(({data:e})=>ep(e)))),np=100,rp=0,ip=new pe((e,t)=>t(e).pipe(dn(({data:e})=>{typeof e?.serverTime==`string`&&(rp=Date.parse(e.serverTime)-Date.now())})));function ap(e){let t=setInterval(e,np);return()=>clearInterval(t)}function op(e){return b.useSyncExternalStore(ap,()=>e(Date.now()+rp))}function sp(e){return op(t=>e?Math.max(0,Math.ceil((Date.parse(e)-t)/1e3)):0)}var cp=new URL(`graphql`,location.href).href,lp=2e4,up=5e3,dp=new Set([`Site`,`Notifications`,`Conversations`,`Conversation`,`Balance`,`Entries`,`Streak`]),fp=ie(!1);function pp(){z.refetchQueries({include:`active`,onQueryUpdated:e=>dp.has(e.queryName??``)||!!e.getCurrentResult().error}).catch(()=>{})}var mp=dt({url:cp.replace(/^http/,`ws`),connectionParams:ii,lazy:!1,retryAttempts:1/0,shouldRetry:()=>!0,retryWait:e=>new Promise(t=>setTimeout(t,Math.min(500*2**e,5e3)*(.5+Math.random()))),on:{closed:e=>e.code===ft.Forbidden?ci():fp(!0),connected:()=>{fp()&&setTimeout(pp),fp(!1)}}}),hp=new pe((e,t)=>t(e).pipe(gt({delay:up}))),z=new le({cache:hf,link:pe.from([tp,ip,new mt(({error:e})=>{u.is(e)&&e.errors[0]?.extensions?.code===`UNAUTHENTICATED`&&ci()}),pe.split(({operationType:e})=>e===`subscription`,hp.concat(new pt(mp)),new se({uri:cp,headers:ii,fetch:(e,t)=>fetch(e,{...t,signal:AbortSignal.any([AbortSignal.timeout(lp),...t?.signal?[t.signal]:[]])})}))])}),gp=new Intl.NumberFormat(S,{notation:`compact`}).format;function m(e){return new Date(e).toLocaleString(S,{dateStyle:`medium`,timeStyle:`short`})}function _p(e,t){return new Date(e).toLocaleDateString(S,{...t,timeZone:`UTC`})}function em(e,t){return new Date(Date.parse(e)+t*864e5).toISOString().slice(0,10)}function tm(e){let t=new Date(e*1e3).toISOString().slice(11,19);return e<86400?t:C(`{days}d {clock}`,{days:Math.floor(e/86400),clock:t})}function nm(e){let[t,n,r]=e<1e3?[e,`meter`,0]:[e/1e3,`kilometer`,1];return t.toLocaleString(S,{style:`unit`,unit:n,maximumFractionDigits:r})}var rm={ALREADY_REDEEMED:`This voucher has been used already.`,CAPTCHA_REQUIRED:`Type the digits in the picture.`,EXPIRED:`It is over.`,IDEMPOTENCY_CONFLICT:`An earlier attempt went through. Check it before you send again.`,INSUFFICIENT_FUNDS:`Your wallet holds too little.`,NOT_ACTIVATED:`Confirm your email address first, under Account.`,NOT_FOUND:`This is not here, or no longer.`,NOT_STARTED:`It has not started yet.`,SOLD_OUT:`None are left.`,BLANK:`This can't be empty.`,TOO_SHORT:`Too short. It needs at least {min} characters.`,TOO_LONG:`Too long. The limit is {max} characters.`,TOO_MANY:`Too many. The limit is {max}.`,OUT_OF_RANGE:`It must be from {min} to {max}.`,BAD_CHARACTERS:`It holds characters that can't be saved.`,BAD_URL:`That is not a web address that can be used here.`,BAD_AMOUNT:`The amount is zero, or too large.`,BAD_TIME:`That time can't be used.`,IN_THE_PAST:`That time has passed.`,TOO_FAR_AHEAD:`It must be within {max} days from now.`,ENDS_BEFORE_START:`The end must be after the start.`,CONFLICTING_INPUT:`Those choices don't go together.`,IN_USE:`That is in use already.`,WRONG_LOGIN:`The username or the password is wrong.`,WRONG_PASSWORD:`That is not your password.`,PASSWORD_NEEDED:`Type your password to confirm.`,WRONG_CODE:`The code is wrong, or too old.`,WRONG_CAPTCHA:`Those were not the digits. Here is a new picture.`,CREDENTIALS_CHANGED:`Your password or address has just been changed. Try again.`,DEAD_LINK:`This link is incomplete, used up or too old. Ask for a new one.`,USERNAME_TAKEN:`That name is taken.`,USERNAME_CHARACTERS:`Use only letters and digits, with _ . or - between them.`,USERNAME_IS_PHONE:`A phone number can't be a username.`,USERNAME_WORD:`It holds a word that is not allowed here.`,RENAMED_RECENTLY:`You can change it again after {until}.`,BAD_EMAIL:`Type one address, such as name@example.com.`,EMAIL_TAKEN:`Another account has confirmed that address.`,MAILBOX_BARRED:`That mailbox belongs to a suspended account.`,BAD_PHONE:`That is not a valid number. Try it with + and the country code.`,NOT_MOBILE:`That is not a mobile number.`,REGISTRATION_CLOSED:`This site takes no new members.`,MANAGED_ACCOUNT:`Your password and address are kept by the app that you signed in with.`,SUSPENDED:`This account is suspended.`,SUSPENDED_UNTIL:`This account is suspended until {until}.`,ACCOUNT_DELETED:`That account has been deleted.`,OPEN_PACKET:`A red packet of yours is still open. Wait until it is empty or over.`,BALANCE_LEFT:`Your wallet still holds money. Spend it, or give it up.`,ONESELF:`You can't do that to yourself.`,BLOCKED:`One of you has blocked the other.`,NOT_YOURS:`That is someone else's.`,APPROVAL_NEEDED:`This person approves their followers.`,LIST_FULL:`You have reached the limit of {max}. Remove some first.`,OTHERS_LIST_FULL:`That person follows too many people already.`,POSTING_CLOSED:`Only the site itself posts here.`,UNKNOWN_EMOJI:`This site does not offer that emoji.`,OUTRANKED:`That takes a higher role than theirs.`,ALREADY_RESOLVED:`Another moderator has decided otherwise.`,REMOVED_BY_MODERATOR:`A moderator has removed it.`,HAS_IMAGES:`A post with images can't change its author.`,FILE_TOO_LARGE:`The file is too large. The limit is {max} bytes.`,IMAGE_FORMAT:`That is not a JPEG, PNG, GIF or WebP image.`,IMAGE_HEIC:`HEIC images can't be read. Save it as a JPEG.`,IMAGE_DAMAGED:`The image is damaged or incomplete.`,IMAGE_TOO_LARGE:`The image has too many pixels or frames. Save a smaller one.`,UPLOAD_GONE:`An image has expired. Remove it, and add it again.`,TOO_MANY_UPLOADS:`You have {max} unused images. Use some, or wait a day.`,TOO_LITTLE_FOR_SHARES:`That is too little for so many shares.`,UNEVEN_SHARES:`That does not divide into equal shares.`,MORE_SHARES_THAN_RECIPIENTS:`There are more shares than people.`,FOLLOWERS_ONLY:`It is for followers.`,RECIPIENTS_ONLY:`It is for the people whom it names.`,WALLET_FULL:`The wallet can't hold any more.`,REFUNDED:`This voucher has been refunded.`},im={BAD_USER_INPUT:`That value can't be used.`,FORBIDDEN:`Your account may not do this.`,RATE_LIMITED:`That is too many for now. Try again {wait}.`,UNAUTHENTICATED:`Sign in first.`,UNAVAILABLE:`The server is not answering. Try again.`},am=class extends Error{cause;constructor(e,t=``){super(t),this.cause=e}};function om(e){return e instanceof am?e.cause:u.is(e)?{code:`INTERNAL`,...e.errors[0]?.extensions}:{code:`UNAVAILABLE`}}function V(e){if(e instanceof am&&e.message)return e.message;let{code:t,reason:n=t,min:r,max:i,until:a,retryAfterSeconds:o=1}=om(e);return C(rm[n]??im[t]??`Something went wrong. Try again.`,{min:r??``,max:i??``,until:a?m(a):``,wait:function(e){let[t,n]=e<60?[1,`second`]:e<7200?[60,`minute`]:[3600,`hour`];return new Intl.RelativeTimeFormat(S).format(Math.ceil(e/t),n)}(o)})}var sm=new Map;async function cm(e,t=()=>!0){for(let t of e)sm.delete(t);let n=e.map(e=>sn(e)?.name?.value),r=[...z.getObservableQueries(`active`)].filter(e=>n.includes(e.queryName)&&t(e.variables));await Promise.allSettled(r.map(e=>e.refetch()))}async function p(e,t,n=[]){let{data:r}=await z.mutate({mutation:e,variables:t}),i=r?.payload,[a]=i.userErrors;if(a)throw new am(a);return await cm(n),i}var U=ut(),lm=b.createContext(w);function um(){let e=or(),{pathname:t,search:n}=o();return T?void 0:()=>e(`/sign-in`,{state:t+n})}function dm(e){return e.detail>1}function fm(e){let[t,n]=b.useState(!1),r=b.useRef(!1);return[t,async function(t){r.current||(r.current=!0,n(!0),await t().catch(e),r.current=!1,n(!1))}]}function W({action:e,needsUser:t,asks:n,...r}){let i=b.use(lm),[a,o]=fm(e=>i(V(e))),s=um();return U.jsx(`button`,{type:`button`,"aria-busy":a,onClick:function(r){t&&s?s():dm(r)||n&&!confirm(n)||o(e)},...r})}function pm({of:e,submit:t,label:n,className:r=`card stack`,tools:i,waiting:a,children:o}){let s=b.useRef(null),[c,l]=b.useState(``),[u,G]=fm(e=>l(function(e,t){let n=e?.elements.namedItem(om(t).field??``);n?.setAttribute(`aria-invalid`,`true`),n?.focus();let r=n?.labels?.[0]?.querySelector(`span`)?.textContent;return r?C(`{what}: {cause}`,{what:r,cause:V(t)}):V(t)}(s.current,e)));async function f(){l(``),s.current?.querySelector(`[aria-invalid]`)?.removeAttribute(`aria-invalid`),await e.send(t)}return U.jsxs(`form`,{ref:s,className:r,onKeyDown:mm,onSubmit:e=>{e.preventDefault(),a||G(f)},children:[o,c&&U.jsx(`p`,{className:`failure text`,role:`alert`,children:c}),e.isUnsure&&!u&&U.jsx(`p`,{className:`muted`,children:C(`This may have gone through. Sending it again won't make a second one.`)}),U.jsxs(`div`,{className:`row wrap`,children:[i,U.jsx(`button`,{type:`submit`,className:i?`primary end`:`primary grow`,"aria-busy":u||a,onClick:e=>dm(e)&&e.preventDefault(),children:n})]})]})}function mm(e){e.key===`Enter`&&(e.ctrlKey||e.metaKey)&&e.currentTarget.requestSubmit()}function d({label:e,hint:t,onValue:n,...r}){let i=b.useId();return U.jsxs(`div`,{className:`field`,children:[U.jsx(`label`,{htmlFor:i,children:U.jsx(`span`,{children:e})}),U.jsx(`input`,{id:i,"aria-describedby":t&&`${i}-hint`,onChange:e=>n(e.currentTarget.value),...r}),t&&U.jsx(`small`,{id:`${i}-hint`,children:t})]})}function hm({label:e,onValue:t,...n}){let r=b.useId();return U.jsxs(`div`,{className:`field`,children:[U.jsx(`label`,{htmlFor:r,children:U.jsx(`span`,{children:e})}),U.jsx(`textarea`,{id:r,onChange:e=>t(e.currentTarget.value),...n})]})}function gm({label:e,options:t,compact:n,onValue:r,...i}){let a=b.useId();return U.jsxs(`div`,{className:n?`compact`:`field`,children:[U.jsx(`label`,{htmlFor:a,className:n?`unseen`:``,children:U.jsx(`span`,{children:e})}),U.jsx(`select`,{id:a,onChange:e=>r(e.currentTarget.value),...i,children:Object.entries(t).map(([e,t])=>U.jsx(`option`,{value:e,children:t},e))})]})}function _m({label:e,value:t,onValue:n,...r}){return U.jsxs(`label`,{className:`row`,children:[U.jsx(`input`,{type:`checkbox`,checked:t,onChange:e=>n(e.currentTarget.checked),...r}),e]})}function eh(e){return e?new Date(e).toISOString():null}function K({title:e,aside:t,children:n}){return U.jsxs(U.Fragment,{children:[U.jsx(`title`,{children:`${e} · ${C(`Renao`)}`}),U.jsxs(`div`,{className:`row heading`,children:[U.jsx(`h1`,{className:`grow text`,children:e}),t]}),n]})}function th({tabs:e}){return U.jsx(`nav`,{className:`tabs`,"aria-label":C(`Lists`),children:Object.entries(e).map(([e,t])=>t&&U.jsx(_t,{to:e,end:!0,children:t},e))})}var nh=`renao.draft.`,rh=new Map;function ih(e){return JSON.parse(localStorage.getItem(e)??`{}`)}function ah(e){let t=E().viewer?.id,{get:n,set:r,watch:i}=b.useMemo(()=>function(e){let t=e&&rh.get(e)||new _n(e&&ih(e).value);return e&&rh.set(e,t),{get:()=>t.value,set(n){t.next(n),e&&function(e,t){t===void 0?localStorage.removeItem(e):localStorage.setItem(e,JSON.stringify({value:t,savedAt:Date.now()}))}(e,n)},watch(e){let n=t.subscribe(e);return()=>n.unsubscribe()}}}(e&&`${nh}${t}.${e}`),[t,e]);return{value:b.useSyncExternalStore(i,n),get:n,set:r}}function oh(e=1/0){for(let t of Object.keys(localStorage))t.startsWith(nh)&&(ih(t).savedAt??0)<e&&localStorage.removeItem(t)}function sh(){return ot(ct(16))}oh(Date.now()-6048e5),addEventListener(`storage`,({key:e})=>e&&rh.get(e)?.next(ih(e).value));var ch=0;addEventListener(`beforeunload`,()=>{ch=Date.now()});function lh(e,t){let n=ah(t),r={...e,...n.value?.changes},i=()=>({...e,...n.get()?.changes}),a=e=>n.set({...n.get(),changes:{...n.get()?.changes,...e(i())}});return{values:r,isUnsure:!!t&&!!n.value?.key,bind:e=>({name:e,value:r[e],onValue:t=>a(()=>({[e]:t}))}),set:a,send:async function(e){let[t,r]=[i(),n.get()?.key],a=Date.now(),o=r??sh();n.set({...n.get(),key:o});try{await e(t,o)}catch(e){throw(om(e).field===`idempotencyKey`||e instanceof am&&!r)&&n.set({...n.get(),key:void 0}),e}if(ch>=a)return;let s=uh(t,i());n.set(s?{changes:{body:s}}:void 0)}}}function uh({body:e=``},{body:t=``}){return t.startsWith(e)?t.slice(e.length):``}function dh(){let[e,t]=b.useState(null),[n,r]=b.useState(``);async function i(){t((await p(is,{})).captcha),r(``)}return{guard:async function(r){try{let i=await r(e&&{id:e.id,answer:n});return t(null),i}catch(t){throw(e||om(t).code===`CAPTCHA_REQUIRED`)&&await i(),t}},field:e&&U.jsxs(U.Fragment,{children:[U.jsxs(`div`,{className:`row wrap`,children:[U.jsx(`img`,{className:`captcha`,src:e.imageUrl,width:240,height:80,alt:C(`Five digits`)}),U.jsxs(W,{className:`quiet`,action:i,children:[U.jsx(ar,{}),` `,C(`Another picture`)]})]}),U.jsx(d,{label:C(`Five digits`),name:`captcha`,value:n,onValue:r,inputMode:`numeric`,autoComplete:`off`,required:!0})]})}}function fh({registering:e=!1}){let{site:t}=E(),n=o().state,r=lh({username:``,email:``,password:``}),i=dh(),a=C(e?`Register`:`Sign in`),s=(e,t)=>U.jsx(_,{className:`button quiet`,to:e,state:n,children:t});return U.jsxs(K,{title:a,children:[U.jsxs(pm,{of:r,submit:function({email:t,...r}){let a=n=>e?p(ns,{input:{...r,captcha:n,email:t||null}}):p(ts,{input:{...r,captcha:n}}),o=t&&C(`Open the link that we have mailed to {email}.`,{email:t});return si(async()=>(await i.guard(a)).token,n??(e?`/newest`:`/`),o)},label:a,children:[U.jsx(d,{label:C(`Username`),hint:e?void 0:C(`Your email address or phone number works too.`),...r.bind(`username`),autoComplete:`username`,autoCapitalize:`none`,required:!0}),e&&U.jsx(d,{label:C(`Email, if you like`),hint:C(`Without one, a forgotten password can't be reset.`),...r.bind(`email`),type:`email`,autoComplete:`email`}),U.jsx(d,{label:C(`Password`),hint:e?C(`At least 8 characters.`):void 0,...r.bind(`password`),type:`password`,autoComplete:e?`new-password`:`current-password`,required:!0}),i.field]}),e&&s(`/sign-in`,C(`Have an account? Sign in`)),!e&&t.isRegistrationOpen&&s(`/register`,C(`New here? Register`)),t.hasPhoneSignIn&&s(`/phone`,C(`Use a phone number`)),!e&&s(`/forgotten`,C(`Forgot your password?`))]})}function q(e,t,{keepPlace:n=!1}={}){let r=JSON.stringify(t),[i]=b.useState(ge()===`POP`&&n&&(sm.get(e)?.has(r)??!1)),a=s(e,{variables:t,refetchWritePolicy:`merge`,fetchPolicy:i?`cache-first`:`cache-and-network`,nextFetchPolicy:(e,{reason:t})=>t===`variables-changed`?`cache-and-network`:`cache-first`}),o=!a.loading&&!a.error;return b.useEffect(()=>{n&&o&&function(e,t){sm.set(e,(sm.get(e)??new Set).add(t))}(e,r)},[n,o,e,r]),a}function ph({children:e}){return U.jsxs(`div`,{className:`state`,children:[U.jsx(nn,{}),U.jsx(`p`,{children:e})]})}function mh({error:e,retry:t}){return U.jsxs(`div`,{className:`state`,role:`alert`,children:[U.jsx(it,{}),U.jsx(`p`,{children:V(e)}),U.jsx(W,{action:t,children:C(`Try again`)})]})}function hh(){return U.jsx(`div`,{className:`state`,children:U.jsx(`div`,{className:`spinner`,role:`progressbar`,"aria-label":C(`Loading`)})})}function gh(){return U.jsx(K,{title:C(`Not found`),children:U.jsx(ph,{children:C(`This is not here, or no longer.`)})})}function J({result:e}){return e.loading?U.jsx(hh,{}):e.error?U.jsx(mh,{error:e.error,retry:()=>e.refetch()}):U.jsx(gh,{})}function Y(e,t){return b.lazy(async()=>({default:(await e())[t]}))}var _h=class extends b.Component{state={};static getDerivedStateFromError(e){return{error:e}}static getDerivedStateFromProps({attempt:e},t){return e===t.attempt?null:{attempt:e,error:void 0}}render(){return this.state.error?U.jsx(mh,{error:this.state.error,retry:async()=>location.reload()}):U.jsx(b.Suspense,{fallback:U.jsx(hh,{}),children:this.props.children})}},eg=ie(void 0);function tg(e,t){eg({id:(eg()?.id??0)+1,title:e,content:t})}function ng(e){eg(void 0),e&&w(e)}function rg(){let e=ce(eg),t=b.useRef(null),n=o();return b.useEffect(()=>{n&&ng()},[n]),b.useEffect(()=>{if(!e)return t.current?.close();t.current?.showModal(),t.current?.querySelector(`h2`)?.focus()},[e]),U.jsx(`dialog`,{ref:t,className:`card`,closedby:`any`,"aria-label":e?.title,onClose:()=>t.current?.open||ng(),children:e&&U.jsx(ig,{sheet:e},e.id)})}function ig({sheet:e}){let[t,n]=b.useState(``);return U.jsxs(`div`,{className:`stack`,children:[U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow text`,tabIndex:-1,children:e.title}),U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Close`),onClick:()=>ng(),children:U.jsx(gn,{})})]}),t&&U.jsx(`p`,{className:`failure text`,role:`alert`,children:t}),U.jsx(lm,{value:n,children:U.jsx(_h,{children:e.content})})]})}function ag({title:e,children:t}){return U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Options`),"aria-haspopup":`dialog`,onClick:()=>tg(e,U.jsx(`div`,{className:`menu`,children:t})),children:U.jsx(mn,{})})}function og({icon:e,label:t,action:n,asks:r,done:i}){return U.jsxs(W,{className:`entry`,asks:r,action:()=>n().then(()=>ng(i??C(`Done.`))),children:[U.jsx(e,{}),` `,t]})}function sg({icon:e,label:t,className:n=`entry`,children:r}){return U.jsxs(`button`,{type:`button`,className:n,"aria-haspopup":`dialog`,onClick:()=>tg(t,r),children:[U.jsx(e,{}),` `,t]})}var cg=Y(()=>x(()=>import(`./PersonActions-ec6uHtYh.js`),__vite__mapDeps([0,1,2,3,4]),import.meta.url),`PersonActions`);function lg({user:e}){let{viewer:t}=E();return!t||t.user.id===e.id?null:U.jsx(ag,{title:e.displayName,children:U.jsx(cg,{username:e.username,inFull:!0})})}function ug(){let[e,t]=b.useState(!1);return[b.useCallback(e=>{let n=new IntersectionObserver(e=>t(!!e.at(-1)?.isIntersecting),{rootMargin:`50%`});return n.observe(e),()=>n.disconnect()},[]),e]}function X({result:e,of:t,empty:n,more:r,className:i=`card rows`,children:a}){if(!t)return U.jsx(J,{result:e});let{hasNextPage:o,endCursor:s}=t.pageInfo,c=s||null,l=!!e.error&&U.jsx(mh,{error:e.error,retry:()=>e.refetch()});if(t.edges.length===0&&!o)return l||n&&U.jsx(ph,{children:n});let u=new Map(t.edges.map(e=>[e.node.id,e]));return U.jsxs(U.Fragment,{children:[l,U.jsx(`ul`,{className:i,children:[...u].map(([e,t])=>U.jsx(`li`,{children:a(t.node,t)},e))}),o&&r&&U.jsx(W,{action:()=>e.fetchMore({variables:{after:c}}),children:r}),o&&!r&&U.jsx(dg,{after:c,fetchMore:e.fetchMore},s)]})}function dg({after:e,fetchMore:t}){let[n,r]=ug(),[i,a]=b.useState(),o=b.useCallback(()=>t({variables:{after:e}}).catch(a),[e,t]);return b.useEffect(()=>{r&&o()},[r,o]),U.jsx(`div`,{ref:n,children:i?U.jsx(mh,{error:i,retry:o}):U.jsx(hh,{})})}function Z({at:e}){return U.jsx(`time`,{className:`muted`,dateTime:e,title:m(e),children:function(e){let t=Math.floor((Date.now()-Date.parse(e))/6e4),n=new Intl.RelativeTimeFormat(S,{style:`narrow`});return t<1?C(`just now`):t<60?n.format(-t,`minute`):t<1440?n.format(-Math.floor(t/60),`hour`):new Date(e).toLocaleDateString(S,{dateStyle:`medium`})}(e)})}function fg(e){let t=new AbortController;for(let n of[`visibilitychange`,`focus`,`blur`])addEventListener(n,e,{capture:!0,signal:t.signal});return()=>t.abort()}function pg(e){return`/tag/${encodeURIComponent(e)}`}function mg(e){return e.map(({text:e})=>e).join(``)}function hg({url:e,children:t}){return U.jsx(`a`,{className:`link`,href:e,target:`_blank`,rel:`noreferrer nofollow ugc`,children:t})}function gg({parts:e}){let t=0;return e.map(({text:e,url:n,user:r,tag:i})=>{t+=e.length;let a=r&&`/user/${r.username}`||i&&pg(i.name);return n?U.jsx(hg,{url:n,children:e},t):a?U.jsx(_,{className:`link`,to:a,children:e},t):e})}var _g=5,e_=/(?<![\w/])([@＠#＃])([\p{L}\p{M}\p{N}_.-]{0,64})$/u;function t_(e){return e.normalize(`NFKC`).toLowerCase()}function n_({prompt:e,value:t,onValue:n,isChat:r,...i}){let a=b.useId(),o=b.useRef(null),[c,l]=b.useState(0),[u,G]=b.useState(0),{start:f,suggestions:H}=function(e){let t=e_.exec(e),[n,r]=[t?.[1]?.normalize(`NFKC`),t?.[2]??``],i=s(su,n===`@`&&r?{variables:{prefix:r},fetchPolicy:`no-cache`}:an).data,a=s(uf,n===`#`?{fetchPolicy:`cache-and-network`}:an).data,o=[];return n===`@`&&r&&i?o=i.findUsers.nodes.map(e=>({text:`@${e.username}`,detail:e.displayName})):n===`#`&&a&&(o=[...new Set([...a.viewer?.followedTags??[],...a.trendingTags].map(({name:e})=>e))].filter(e=>t_(e).startsWith(t_(r))).map(e=>({text:`#${e}`}))),{start:t?.index??0,suggestions:o.slice(0,_g)}}(r?``:t.slice(0,c)),B=H[u];function I({text:e}){o.current?.setRangeText(`${e} `,f,c,`end`),n(o.current?.value??t),l(0)}return U.jsxs(`div`,{className:`text-box`,children:[U.jsx(`textarea`,{ref:o,"aria-label":e,placeholder:e,enterKeyHint:r?`send`:void 0,"aria-autocomplete":r?void 0:`list`,"aria-controls":B&&a,"aria-activedescendant":B&&`${a}-${u}`,value:t,onChange:({currentTarget:e})=>{n(e.value),l(e.selectionStart),G(0)},onSelect:({currentTarget:e})=>l(t=>t===e.selectionStart?t:0),onBlur:()=>l(0),onKeyDown:function(e){if(e.nativeEvent.isComposing||e.keyCode===229||e.shiftKey||e.ctrlKey||e.metaKey)return;let t=e=>G((u+e+H.length)%H.length),n=B?{ArrowDown:()=>t(1),ArrowUp:()=>t(-1),Enter:()=>I(B),Tab:()=>I(B),Escape:()=>l(0)}:{Enter:r?()=>o.current?.form?.requestSubmit():void 0};n[e.key]&&e.preventDefault(),n[e.key]?.()},...i}),B&&U.jsx(`div`,{id:a,className:`suggestions`,role:`listbox`,"aria-label":C(`Suggestions`),children:H.map((e,t)=>U.jsxs(`button`,{id:`${a}-${t}`,type:`button`,role:`option`,className:`entry`,tabIndex:-1,"aria-selected":t===u,onMouseDown:e=>e.preventDefault(),onClick:()=>I(e),children:[U.jsx(`b`,{className:`clip`,children:e.text}),` `,U.jsx(`span`,{className:`muted clip`,children:e.detail})]},e.text))})]})}var r_={body:``,queue:[]},i_=new Set;function a_({draftName:e,send:t,onEmptied:n,...r}){let i=function(e,t,n){let r=ah(e);function i(e){let t=r.get()??r_,n={...t,...e(t)};r.set(n.body||n.queue.length>0?n:void 0)}let a=e=>i(({queue:t})=>({queue:t.filter(t=>t.key!==e)})),o=(e,t)=>i(({queue:n})=>({queue:n.map(n=>n.key===e?{...n,...t}:n)}));async function s(){if(!i_.has(e)){i_.add(e);for(let e=r.get()?.queue[0];e&&!e.failure;e=r.get()?.queue[0])try{await t(e.body,e.key),a(e.key),r.get()||n?.()}catch(t){om(t).field===`idempotencyKey`?a(e.key):o(e.key,{failure:V(t)})}i_.delete(e)}}let c=b.useEffectEvent(s);b.useEffect(()=>{c()},[]);function l(e){e(),s()}return{...r.value??r_,type:e=>i(()=>({body:e})),enqueue:()=>l(()=>i(({body:e,queue:t})=>e.trim()&&t.length<20?{body:``,queue:[...t,{key:sh(),body:e}]}:{})),retry:e=>l(()=>o(e,{failure:void 0})),takeBack:e=>l(()=>{i(({body:t})=>({body:t?`${e.body}
${t}`:e.body})),a(e.key)})}}(e,t,n);return U.jsxs(`form`,{className:`inline`,onKeyDown:mm,onSubmit:e=>{e.preventDefault(),i.enqueue()},children:[i.queue.map(e=>U.jsxs(`div`,{className:`row wrap queued`,"aria-busy":!e.failure,children:[U.jsx(`span`,{className:`grow clip`,children:e.body}),e.failure?U.jsxs(U.Fragment,{children:[U.jsx(`button`,{type:`button`,onClick:()=>i.retry(e.key),children:C(`Try again`)}),U.jsx(`button`,{type:`button`,onClick:()=>i.takeBack(e),children:C(`Edit`)}),U.jsx(`p`,{className:`failure`,role:`alert`,children:e.failure})]}):U.jsx(`span`,{className:`muted`,children:C(`Sending…`)})]},e.key)),U.jsx(n_,{name:`body`,rows:1,value:i.body,onValue:i.type,...r}),U.jsx(`button`,{type:`submit`,className:`primary`,children:C(`Send`)})]})}var o_=Y(()=>x(()=>import(`./MessageActions-B9SNycvX.js`),__vite__mapDeps([5,2,3,4]),import.meta.url),`MessageActions`),s_={edges:[],pageInfo:{hasNextPage:!1,endCursor:null}};function c_(){let{username:e=``}=l(),t=q(hs,{username:e}),n=t.data?.user,{id:r,unreadCount:i,messages:a=s_}=n?.conversationWithViewer??{},o=a.edges[0]?.node.id,s=b.useSyncExternalStore(fg,()=>document.visibilityState===`visible`&&document.hasFocus());if(b.useEffect(()=>{s&&r&&i&&o&&p(ec,{input:{id:r,upToMessageId:o}}).catch(()=>{})},[s,r,i,o]),!n)return U.jsx(J,{result:t});let c=(e,t)=>p(gs,{input:{recipientId:n.id,body:e,idempotencyKey:t}},[hs]),u=U.jsxs(U.Fragment,{children:[U.jsx(_,{className:`button`,to:`/user/${n.username}`,children:C(`Profile`)}),U.jsx(lg,{user:n})]});return U.jsx(`div`,{className:`stack conversation`,children:U.jsxs(K,{title:n.displayName,aside:u,children:[U.jsx(`div`,{className:`card chat`,role:`log`,"aria-label":C(`Messages`),tabIndex:0,children:U.jsx(X,{result:t,of:a,className:``,empty:C(`Say hello.`),children:e=>U.jsxs(`div`,{className:e.sender?.id===n.id?`bubble`:`bubble mine`,children:[U.jsx(`p`,{className:`text`,children:U.jsx(gg,{parts:e.bodyParts})}),U.jsxs(`div`,{className:`row`,children:[U.jsx(Z,{at:e.createdAt}),U.jsx(ag,{title:C(`This message`),children:U.jsx(o_,{id:e.id,isTheirs:e.sender?.id===n.id})})]})]})})}),U.jsx(a_,{draftName:`message.${n.id}`,prompt:C(`Write a message`),send:c,isChat:!0},n.id)]})})}function l_(e){return e?.displayName??C(`Deleted account`)}function u_({user:e}){let t=e?.avatar?.thumbnailUrl??e?.avatarUrl;if(t)return U.jsx(`img`,{className:`avatar`,src:t,alt:``,loading:`lazy`,referrerPolicy:`no-referrer`});let n=[...e?.username??``].reduce((e,t)=>(e*31+t.charCodeAt(0))%360,0),r=new Intl.Segmenter().segment(e?.displayName??``).containing(0)?.segment.toUpperCase();return U.jsx(`span`,{className:`avatar`,style:{"--hue":n},"data-initial":r,"aria-hidden":!0})}function d_({user:e,detail:t,absent:n=l_(null),children:r}){return U.jsxs(`div`,{className:`row wrap person`,children:[U.jsx(u_,{user:e}),U.jsxs(`div`,{className:`grow lines`,children:[e?U.jsx(_,{className:`clip name`,to:`/user/${e.username}`,children:e.displayName}):U.jsx(`b`,{className:`clip`,children:n}),U.jsx(`span`,{className:`muted clip`,children:t})]}),r&&U.jsx(`div`,{className:`row end`,children:r})]})}function f_(){let e=q(ms,{});return U.jsx(K,{title:C(`Messages`),children:U.jsx(X,{result:e,of:e.data?.viewer?.conversations,empty:C(`To write to someone, open their profile.`),children:({id:e,other:t,lastMessage:n,unreadCount:r})=>U.jsxs(_,{className:`row`,to:`/messages/${t?.username??``}`,onClick:()=>t||function(e){p(ec,{input:{id:e}}).catch(()=>{})}(e),children:[U.jsx(u_,{user:t}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`b`,{className:`clip`,children:l_(t)}),U.jsx(`span`,{className:`muted clip`,children:n?.body})]}),n&&U.jsx(Z,{at:n.createdAt}),r>0&&U.jsx(`b`,{className:`badge`,children:r})]})})})}var p_=`data:image/svg+xml,%3csvg%20xmlns='http://www.w3.org/2000/svg'%20viewBox='0%200%2032%2032'%3e%3ctitle%3eRenao%3c/title%3e%3cpath%20d='M16%201v4m0%2021v5'%20stroke='%23e0a030'%20stroke-width='2'%20stroke-linecap='round'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='13'%20ry='10'%20fill='%23d3352b'/%3e%3cellipse%20cx='16'%20cy='15.5'%20rx='6'%20ry='10'%20fill='none'%20stroke='%23f7c873'%20stroke-width='1.2'/%3e%3cpath%20d='M12%205.5h8M12%2025.5h8'%20stroke='%23e0a030'%20stroke-width='3'%20stroke-linecap='round'/%3e%3c/svg%3e`,m_=e=>p(ds,{ids:e},[us]);function h_(){let e=q(us,{}),t=e.data?.viewer,n=!!t?.unreadNotificationCount&&U.jsx(W,{action:()=>m_(null),children:C(`Mark all read`)});return U.jsx(K,{title:C(`Notifications`),aside:n,children:U.jsx(X,{result:e,of:t?.notifications,empty:C(`Likes, comments and follows will be here.`),children:e=>U.jsx(g_,{notice:e})})})}function g_({notice:e}){let[t]=e.actors,n=e.actorCount>1?C(`{name} and {n} more`,{name:l_(t),n:e.actorCount-1}):l_(t),[r,i]=e1(e);return U.jsxs(_,{className:`row`,to:r,onClick:()=>e.isRead||m_([e.id]).catch(()=>{}),children:[t?U.jsx(u_,{user:t}):U.jsx(`img`,{className:`avatar`,src:p_,alt:``}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`span`,{className:`text`,children:C(__(e),{who:n})}),e.reason?U.jsx(`span`,{className:`muted text`,children:e.reason}):U.jsx(`span`,{className:`muted clip`,children:i}),U.jsx(Z,{at:e.updatedAt})]}),!e.isRead&&U.jsx(`span`,{className:`dot`,role:`img`,"aria-label":C(`Unread`)})]})}function __({kind:e,subject:t}){let n=t?.__typename===`Post`;return{LIKE:n?`{who} liked your post`:`{who} liked your comment`,COMMENT:n?`{who} commented`:`{who} replied to you`,FOLLOW:n?`{who} followed your post`:`{who} followed you`,REACTION:n?`{who} reacted to your post`:`{who} reacted to your comment`,MENTION:`{who} mentioned you`,FOLLOW_REQUESTED:`{who} asked to follow you`,FOLLOW_APPROVED:`{who} let you follow them`,CONTENT_REMOVED:`A moderator removed something of yours`,RED_PACKET_RECEIVED:`{who} sent you a red packet`,RED_PACKET_CLAIMED:`{who} opened your red packet`,RED_PACKET_REFUNDED:`What was left of your red packet is back in your wallet`}[e]??`Notifications`}function e1({kind:e,subject:t,latestComment:n,actors:[r]}){if(n)return[`/comment/${n.id}`,n.body];if(e===`FOLLOW_REQUESTED`)return[`/account/privacy`];switch(t?.__typename){case`Post`:return[`/post/${t.id}`,t.body];case`Comment`:return[`/comment/${t.id}`,t.body];case`RedPacket`:return[`/packet/${t.id}`,t.greeting];default:return[r?`/user/${r.username}`:`/notifications`]}}var t1=9e5,n1=2e3;function r1(){let e=q(lc,{}),t=op(e=>Math.floor((e-n1)/t1)),n=b.useRef(t),{refetch:r}=e;return b.useEffect(()=>{t!==n.current&&r().catch(()=>{}),n.current=t},[t,r]),e}function i1(){let e=r1(),t=e.data?.viewer;return t?U.jsxs(K,{title:C(`Check-in`),children:[U.jsxs(`section`,{className:`card row red`,"aria-live":`polite`,children:[U.jsxs(`p`,{className:`grow lines`,children:[C(`Days in a row`),` `,U.jsx(`b`,{className:`amount`,children:t.checkInStreak})]}),U.jsx(W,{"aria-disabled":t.isCheckedIn,action:()=>p(dc,{},[uc]),children:t.isCheckedIn?C(`See you tomorrow`):C(`Check in`)})]}),U.jsx(o1,{today:t.today},t.today)]}):U.jsx(J,{result:e})}var a1=e=>`${e.slice(0,8)}01`;function o1({today:e}){let[t,n]=b.useState(a1(e)),r=q(uc,{year:Number(t.slice(0,4)),month:Number(t.slice(5,7))}),i=r.data?.viewer?.checkInDays,a=em(t,-((new Date(t).getUTCDay()+6)%7)),o=Array.from({length:42},(e,t)=>em(a,t)).filter(e=>a1(e)<=t);return U.jsxs(`section`,{className:`card stack`,children:[U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow`,children:_p(t,{year:`numeric`,month:`long`})}),U.jsx(`button`,{type:`button`,"aria-label":C(`Previous month`),onClick:()=>n(a1(em(t,-1))),children:U.jsx(ue,{})}),U.jsx(`button`,{type:`button`,"aria-label":C(`Next month`),onClick:()=>n(a1(em(t,31))),children:U.jsx(ln,{})})]}),i?U.jsxs(`div`,{className:`calendar`,children:[o.slice(0,7).map(e=>U.jsx(`span`,{className:`muted`,"aria-hidden":!0,children:_p(e,{weekday:`short`})},e)),o.map(n=>n<t?U.jsx(`span`,{},`before ${n}`):U.jsxs(`time`,{dateTime:n,className:i.includes(n)?`red`:``,"aria-current":n===e&&`date`,children:[Number(n.slice(8)),i.includes(n)&&U.jsx(`span`,{className:`unseen`,children:C(`Checked in`)})]},`day ${n}`))]}):U.jsx(J,{result:r})]})}var s1=isSecureContext;function c1(e){return navigator.clipboard.writeText(new URL(`#${e}`,location.href).href)}function l1(e){let t=e.codePointAt(0)??0,n=0;for(;/\p{Nd}/u.test(String.fromCodePoint(t-n-1));)n++;return String(n%10)}function Q(){let e={style:`currency`,currency:E().currency,currencyDisplay:`narrowSymbol`},t=new Intl.NumberFormat(S,e).resolvedOptions().maximumFractionDigits??0;return{show:(n,r)=>new Intl.NumberFormat(S,{...e,signDisplay:r?`always`:`auto`}).format(`${n}e-${t}`),read(e,n){let r=e.normalize(`NFKC`).replace(/\p{Nd}/gu,l1),[,i=``,a=``]=/^\p{Sc}?\s*(\d*)(?:[.。٫](\d*))?$/u.exec(r.trim())??[];if(!(i+a)||a.length>t)throw new am({code:`INVALID`,field:n},C(`Write it like {example}, without commas.`,{example:88 .toFixed(t)}));return String(BigInt(i+a.padEnd(t,`0`)))}}}function u1({packet:e}){let{id:t,seed:n,seedHash:r,totalAmount:i,shareCount:a,claimedCount:o}=e,s=q(dl,{id:t}),c=s.data?.redPacket?.claims,l=c?.edges.length??0,u=Q(),G=c&&!c.pageInfo.hasNextPage&&l<o,f=c&&G?{...c,pageInfo:{...c.pageInfo,hasNextPage:!0}}:c,[H,B]=b.useState(!1),I=b.useMemo(()=>H&&n?function(e,t,n,r){let i=t;return Array.from({length:r},(t,r)=>{let a=BigInt(n-r),o=new DataView(un(er,st(e),lt(String(r+1))).buffer),s=(2n*i+o.getBigUint64(0)%a)/a-1n,c=a===1n?i:1n+o.getBigUint64(8)%s;return i-=c,c})}(n,BigInt(i),a,l):void 0,[H,n,i,a,l]),ee=n&&I&&function(e){return ot(er(st(e)))}(n)===r&&c?.edges.every(({node:e},t)=>BigInt(e.amount)===I[t]);return U.jsxs(U.Fragment,{children:[r&&U.jsxs(`details`,{className:`card proof`,children:[U.jsx(`summary`,{children:C(`Was it fair?`)}),U.jsx(`p`,{children:C(`A seed fixed every share when the packet was sent. Its hash is public from the start, and the seed once it closes.`)}),U.jsxs(`p`,{className:`muted`,children:[`SHA-256 `,U.jsx(`code`,{children:r})]}),n&&U.jsxs(U.Fragment,{children:[U.jsxs(`p`,{className:`muted`,children:[C(`Seed`),` `,U.jsx(`code`,{children:n})]}),U.jsxs(`button`,{type:`button`,onClick:()=>B(!0),children:[U.jsx(nr,{}),` `,C(`Recompute the shares`)]})]}),U.jsx(`p`,{role:`status`,className:ee?`good`:`failure`,children:I&&c&&C(ee?`The seed has this hash, and gives every share below.`:`The shares do not match the seed.`)})]}),U.jsx(X,{result:s,of:f,empty:C(`Nobody has opened it yet.`),children:t=>U.jsx(d_,{user:t.user,detail:U.jsx(Z,{at:t.claimedAt}),children:U.jsxs(`span`,{className:`lines right`,children:[U.jsx(`b`,{children:u.show(t.amount)}),I&&U.jsx(`span`,{className:`muted`,children:C(`recomputed: {amount}`,{amount:u.show(I[t.position-1]??0n)})}),t.id===e.luckiestClaim?.id&&U.jsxs(`span`,{className:`tag end`,children:[U.jsx(fn,{}),` `,C(`Luckiest`)]})]})})})]})}var d1={ANYONE:`You can't open this one.`,FOLLOWERS:`It is for followers.`,RECIPIENTS:`It is for the people whom it names.`};function f1(){let{id:e=``}=l(),t=q(ul,{id:e}),n=t.data?.redPacket,r=Q();if(on(fl,{variables:{id:e},skip:n?.status!==`OPEN`,ignoreResults:!0}),!n)return U.jsx(J,{result:t});let i=s1&&U.jsxs(W,{action:()=>c1(`/packet/${e}`).then(()=>w(C(`Copied.`))),children:[U.jsx(I,{}),` `,C(`Copy link`)]});return U.jsxs(K,{title:C(`Red packet`),aside:i,children:[U.jsxs(`section`,{className:`red envelope`,"aria-live":`polite`,children:[U.jsx(u_,{user:n.sender}),U.jsx(`p`,{className:`text`,children:C(`From {name}`,{name:l_(n.sender)})}),n.greeting&&U.jsx(`h2`,{className:`text`,children:n.greeting}),U.jsx(p1,{packet:n,fetchedAt:t.data?.serverTime??``})]}),U.jsxs(`p`,{className:`muted text`,children:[C(`{claimed} of {shares} opened, {amount} of {total}.`,{claimed:n.claimedCount,shares:n.shareCount,amount:r.show(n.claimedAmount),total:r.show(n.totalAmount)}),` `,n.status===`OPEN`&&C(`Open until {time}.`,{time:m(n.expiresAt)}),n.status===`EXPIRED`&&C(`{amount} went back to the sender.`,{amount:r.show(n.refundedAmount)}),n.luckiestClaim&&C(`The luckiest is {name}.`,{name:l_(n.luckiestClaim.user)})]}),U.jsx(u1,{packet:n},e)]})}function p1({packet:e,fetchedAt:t}){let n=Q(),r=sp(e.startsAt);return e.myClaim?U.jsxs(U.Fragment,{children:[U.jsx(`b`,{className:`amount`,children:n.show(e.myClaim.amount)}),U.jsx(`p`,{children:C(`It is in your wallet.`)})]}):e.status===`OPEN`?r>0?U.jsxs(`p`,{className:`lines`,role:`timer`,"aria-live":`off`,children:[C(`Opens in`),` `,U.jsx(`b`,{className:`amount`,children:tm(r)})]}):!T||e.canClaim||Date.parse(t)<Date.parse(e.startsAt)?U.jsx(W,{className:`coin`,needsUser:!0,action:()=>p(ml,{id:e.id}),children:C(`Open`)}):U.jsx(`p`,{children:C(d1[e.audience])}):U.jsx(`p`,{children:e.status===`EMPTY`?C(`Too slow: it is empty.`):C(`It is over.`)})}function m1({label:e,name:t,value:n,onValue:r}){let[i,a]=b.useState(``),o=b.useRef(null),l=i.trim(),{data:u}=s(su,l?{variables:{prefix:l},fetchPolicy:`no-cache`}:an),G=(l?u?.findUsers.nodes??[]:[]).filter(e=>!n.some(({id:t})=>t===e.id));function f(e){r(e.map(({id:e,username:t})=>({id:e,username:t}))),a(``),o.current?.focus()}return U.jsxs(`div`,{className:`stack`,children:[U.jsx(d,{ref:o,label:e,name:t,type:`search`,placeholder:C(`Type a name`),maxLength:64,autoComplete:`off`,value:i,onValue:a,onKeyDown:e=>{e.key!==`Enter`||e.nativeEvent.isComposing||(e.preventDefault(),G[0]&&f([...n,G[0]]))}}),G.length>0&&U.jsx(`div`,{className:`suggestions`,children:G.map(e=>U.jsxs(`button`,{type:`button`,className:`entry`,onClick:()=>f([...n,e]),children:[U.jsx(c,{}),` `,U.jsxs(`b`,{className:`clip`,children:[`@`,e.username]}),` `,U.jsx(`span`,{className:`muted clip`,children:e.displayName})]},e.id))}),n.length>0&&U.jsx(`div`,{className:`row wrap`,children:n.map(({id:e,username:t})=>U.jsxs(`button`,{type:`button`,className:`shrink`,"aria-label":C(`Remove {name}`,{name:`@${t}`}),onClick:()=>f(n.filter(t=>t.id!==e)),children:[U.jsxs(`span`,{className:`clip`,children:[`@`,t]}),` `,U.jsx(gn,{})]},e))})]})}async function h1(e,t={}){let n=await fetch(e,{...t,headers:ii});if(!n.ok)throw new am((await n.json()).errors[0].extensions);return n}async function g1(e){let{id:t,thumbnailUrl:n}=await(await h1(`images`,{method:`POST`,body:e})).json();return{id:t,thumbnailUrl:n}}async function _1(){let e=URL.createObjectURL(await(await h1(`export`)).blob());Object.assign(document.createElement(`a`),{href:e,download:`export.zip`}).click(),setTimeout(URL.revokeObjectURL,6e4,e)}function e0(e,t,n){let{images:r}=e.values,[i,a]=b.useState(!1),o=b.use(lm),s=t=>e.set(e=>({images:t(e.images)}));async function c(e){let t=[...e.files??[]];if(e.value=``,r.length+t.length>n)return o(C(`Too many images: the limit is {max}.`,{max:n}));a(!0);for(let e of t)await g1(e).then(e=>s(t=>[...t,e]),t=>o(C(`{what}: {cause}`,{what:e.name,cause:V(t)})));a(!1)}return{uploading:i,button:U.jsxs(`label`,{className:`button quiet`,"aria-busy":i,children:[U.jsx(B,{}),` `,t,U.jsx(`input`,{className:`unseen`,type:`file`,accept:`image/jpeg,image/png,image/gif,image/webp`,multiple:n>1,onClick:e=>i&&e.preventDefault(),onChange:e=>c(e.currentTarget)})]}),previews:r.length>0&&U.jsx(`div`,{className:`row wrap`,children:r.map(e=>U.jsxs(`button`,{type:`button`,className:`preview`,"aria-label":C(`Remove image`),onClick:()=>s(t=>t.filter(({id:t})=>t!==e.id)),children:[U.jsx(`img`,{src:e.thumbnailUrl,alt:``}),U.jsx(gn,{})]},e.id))})}}var t0=9,n0=[sd,cd,oc,df,tu],r0={title:``,body:``,images:[],visibility:`PUBLIC`};function i0({placeId:e}){let{viewer:t,site:n}=E();if(!t||!n.isPostingOpen)return null;let r=C(e?`Write a review`:`What is going on?`);return U.jsx(a0,{draftName:`post.${e??``}`,initial:r0,prompt:r,label:C(`Publish`),save:async function(t,n){await p(gd,{input:{...t,placeId:e,idempotencyKey:n}},n0),w(C(`Posted.`))}})}function a0({draftName:e,initial:t,prompt:n,save:r,...i}){let a=lh(t,e),o=e0(a,C(`Images`),t0),[s,c]=b.useState(!1),l=s||!!a.values.title,u=U.jsxs(U.Fragment,{children:[o.button,!l&&U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`Add a title`),onClick:()=>c(!0),children:U.jsx(re,{})}),U.jsx(gm,{compact:!0,label:C(`Who sees it`),options:{PUBLIC:C(`Everyone`),FOLLOWERS:C(`Followers`)},...a.bind(`visibility`)})]});return U.jsxs(pm,{of:a,submit:async function({title:e,images:t,...n},i){await r({...n,title:e.trim()?e:null,imageIds:t.map(({id:e})=>e)},i),c(!1)},tools:u,waiting:o.uploading,...i,children:[l&&U.jsx(d,{label:C(`Title`),...a.bind(`title`),autoFocus:s,onFocus:()=>c(!0)}),U.jsx(n_,{prompt:n,...a.bind(`body`),required:a.values.images.length===0}),o.previews]})}var o0={ANYONE:C(`Anyone`),FOLLOWERS:C(`Followers`),RECIPIENTS:C(`People I name`)},s0={3600:C(`An hour`),86400:C(`A day`),604800:C(`A week`)},c0={totalAmount:``,shareCount:``,split:`LUCKY`,audience:`ANYONE`,recipientIds:[],greeting:``,startsAt:``,expiresInSeconds:`86400`,"post.body":C(`First come, first served!`)};function l0(){let e=q(hl,{}).data?.viewer?.wallet.balance,{site:t}=E(),n=lh(c0,`packet`),r=ah(`last-packet`),i=Q(),a=or(),o=n.values.audience===`RECIPIENTS`,s=t.isPostingOpen&&!o,c=o?n.values.recipientIds.length||1:5;return U.jsxs(K,{title:C(`Send a red packet`),children:[r.value&&Date.now()-r.value.sentAt<6e5&&U.jsx(_,{className:`link`,to:r.value.path,children:C(`You have just sent a packet of {amount}.`,{amount:i.show(r.value.amount)})}),U.jsxs(pm,{of:n,submit:async function(e,t){let{split:n,audience:l,"post.body":u}=e,G={idempotencyKey:t,split:n,audience:l,totalAmount:i.read(e.totalAmount,`totalAmount`),shareCount:Number(e.shareCount||c),recipientIds:o?e.recipientIds.map(({id:e})=>e):null,greeting:e.greeting||C(`Good luck!`),startsAt:eh(e.startsAt),expiresInSeconds:Number(e.expiresInSeconds),post:s&&u.trim()?{body:u}:null},{redPacket:f}=await p(pl,{input:G},n0),H=`/packet/${f?.id}`;r.set({path:H,amount:G.totalAmount,sentAt:Date.now()}),a(H)},label:C(`Send`),children:[U.jsxs(`div`,{className:`pair`,children:[U.jsx(d,{label:C(`Amount`),...n.bind(`totalAmount`),inputMode:`decimal`,autoComplete:`off`,required:!0}),U.jsx(d,{label:C(`Shares`),...n.bind(`shareCount`),type:`number`,min:1,max:1e6,placeholder:String(c)}),U.jsx(gm,{label:C(`Split`),...n.bind(`split`),options:{LUCKY:C(`By luck`),EQUAL:C(`Equally`)}}),U.jsx(gm,{label:C(`For`),...n.bind(`audience`),options:o0})]}),o&&U.jsx(m1,{label:C(`People`),...n.bind(`recipientIds`)}),U.jsx(d,{label:C(`Greeting`),...n.bind(`greeting`),placeholder:C(`Good luck!`)}),U.jsxs(`div`,{className:`pair wide`,children:[U.jsx(d,{label:C(`Opens at`),hint:C(`Leave it empty for now.`),...n.bind(`startsAt`),type:`datetime-local`}),U.jsx(gm,{label:C(`Stays open for`),...n.bind(`expiresInSeconds`),options:s0})]}),s&&U.jsx(d,{label:C(`A post to go with it`),hint:C(`Without one, pass on its link.`),...n.bind(`post.body`)}),U.jsxs(`p`,{className:`muted`,children:[e&&C(`You have {amount}.`,{amount:i.show(e)}),` `,C(`What is left at the end comes back to you.`)]})]})]})}function u0({order:e}){let t=e.redeemedAt&&C(`Used`)||e.refundedAt&&C(`Refunded`);return t&&U.jsx(`span`,{className:`tag`,children:t})}var d0={CREDIT:C(`Top-up`),DEBIT:C(`Withdrawal`),RED_PACKET_SENT:C(`Red packet sent`),RED_PACKET_CLAIMED:C(`Red packet opened`),RED_PACKET_REFUNDED:C(`Red packet refunded`),VOUCHER_BOUGHT:C(`Voucher bought`),VOUCHER_REFUNDED:C(`Voucher refunded`),FORFEITED:C(`Given up`)};function f0(){let{data:e,error:t}=q(hl,{}),n=t?void 0:e?.viewer?.wallet.balance,r=Q();return U.jsxs(K,{title:C(`Wallet`),children:[U.jsxs(`section`,{className:`card row wrap red`,children:[U.jsxs(`p`,{className:`lines`,children:[C(`Balance`),` `,U.jsx(`b`,{className:`amount`,children:n?r.show(n):`…`})]}),U.jsx(_,{className:`button end`,to:`/send-packet`,children:C(`Send a red packet`)})]}),U.jsx(th,{tabs:{"/wallet":C(`History`),"/wallet/vouchers":C(`Vouchers`)}}),l().list?U.jsx(m0,{}):U.jsx(p0,{})]})}function p0(){let e=q(gl,{}),t=Q();return U.jsx(X,{result:e,of:e.data?.viewer?.wallet.entries,empty:C(`Open a red packet, and it will be here.`),children:({kind:e,amount:n,balanceAfter:r,createdAt:i,redPacket:a})=>U.jsxs(`div`,{className:`row wrap`,children:[U.jsxs(`span`,{className:`lines`,children:[a?U.jsx(_,{to:`/packet/${a.id}`,children:d0[e]}):d0[e],U.jsx(`span`,{className:`muted`,children:m(i)})]}),U.jsxs(`span`,{className:`lines right end`,children:[U.jsx(`b`,{className:n.startsWith(`-`)?``:`good`,children:t.show(n,!0)}),U.jsx(`span`,{className:`muted`,children:t.show(r)})]})]})})}function m0(){let e=q(_l,{}),t=Q();return U.jsx(X,{result:e,of:e.data?.viewer?.voucherOrders,empty:C(`Vouchers that you buy will be here.`),children:({voucher:e,...n})=>U.jsxs(`div`,{className:`row`,children:[U.jsxs(`span`,{className:`grow lines text`,children:[U.jsxs(`span`,{children:[U.jsx(`b`,{children:e.name}),e.place&&` · `,e.place&&U.jsx(_,{to:`/place/${e.place.id}`,children:e.place.name})]}),!n.redeemedAt&&!n.refundedAt&&U.jsxs(`span`,{className:`muted`,children:[C(`Show at the till:`),` `,U.jsx(`code`,{className:`voucher-code`,children:n.code})]})]}),U.jsx(u0,{order:n}),U.jsx(`b`,{children:t.show(e.faceValue)})]})})}function h0({packet:e}){let t=Q(),n={OPEN:op(t=>t<Date.parse(e.startsAt))?C(`Opens {time}`,{time:m(e.startsAt)}):C(`Open it`),EMPTY:C(`None are left.`),EXPIRED:C(`It is over.`)}[e.status];return U.jsxs(_,{className:`row red packet-link`,to:`/packet/${e.id}`,children:[U.jsx(_e,{}),U.jsxs(`span`,{className:`grow lines`,children:[U.jsx(`b`,{className:`clip`,children:e.greeting||C(`Red packet`)}),e.myClaim?C(`You got {amount}`,{amount:t.show(e.myClaim.amount)}):n]})]})}var g0=new Set,_0=new at;_0.pipe(rt(300),ne(()=>({ids:[...g0].slice(-100).map(({id:e})=>e)})),r(e=>e.ids.length>0?f(z.subscribe({query:cf,variables:e}),z.subscribe({query:lf,variables:e})):hn)).subscribe();function ev({of:{id:e,isLiked:t,likeCount:n}}){let[r,i]=b.useState(),a=b.useRef(void 0),o=um(),[s,c]=ug();b.useEffect(()=>c?function(e){let t={id:e};return g0.add(t),_0.next(),()=>{g0.delete(t),_0.next()}}(e):void 0,[e,c]);let l=r??t,u=Math.max(0,n+Number(l)-Number(t));return U.jsxs(`button`,{ref:s,type:`button`,className:`quiet heart filled`,"aria-pressed":l,onClick:o??async function(){let t=a.current!==void 0;if(a.current=!l,i(!l),!t){try{for(let t;t!==a.current;)t=a.current,await p(t?rf:af,{id:e})}catch(e){w(V(e))}a.current=void 0,setTimeout(()=>i(a.current))}},children:[U.jsx(H,{}),U.jsx(`span`,{className:`unseen`,children:C(`Like`)}),` `,u.toLocaleString(S)]})}function tv({of:{id:e,reactions:t}}){let{reactionEmoji:n=[]}=E(),r=e=>t.some(t=>t.emoji===e&&t.isMine),i=t=>p(r(t)?sf:of,{input:{id:e,emoji:t}}),a=U.jsx(`div`,{className:`row wrap`,children:n.map(e=>U.jsx(W,{className:`reaction large`,"aria-pressed":r(e),action:()=>i(e).then(()=>ng()),children:e},e))});return U.jsxs(U.Fragment,{children:[t.map(({emoji:e,count:t,isMine:n})=>U.jsxs(W,{className:`quiet reaction`,"aria-pressed":n,needsUser:!0,action:()=>i(e),children:[e,` `,gp(t)]},e)),n.length>0&&U.jsx(`button`,{type:`button`,className:`quiet`,"aria-label":C(`React`),"aria-haspopup":`dialog`,onClick:()=>tg(C(`React`),a),children:U.jsx(G,{})})]})}var nv=Y(()=>x(()=>import(`./actions-XCpFQ1CN.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`PostActions`);function rv({post:e,whole:t,title:n=e.title,body:r=U.jsx(gg,{parts:e.bodyParts})}){let i=`/post/${e.id}`,a=[e.editedAt&&C(`edited`),e.visibility===`FOLLOWERS`&&C(`for followers`)].filter(Boolean),o=U.jsxs(U.Fragment,{children:[U.jsx(Z,{at:e.createdAt}),a.map(e=>` · ${e}`)]});return U.jsxs(`article`,{className:`card stack`,children:[U.jsx(d_,{user:e.author,absent:C(`This site`),detail:o,children:U.jsx(ag,{title:C(`Post`),children:U.jsx(nv,{post:e})})}),(e.isPinned||e.isFeatured)&&U.jsxs(`p`,{className:`row`,children:[e.isPinned&&U.jsx(`span`,{className:`tag`,children:C(`Pinned`)}),e.isFeatured&&U.jsx(`span`,{className:`tag`,children:C(`Featured`)})]}),(e.title||e.url)&&U.jsx(`h2`,{className:`text`,children:e.url?U.jsx(hg,{url:e.url,children:e.title?n:e.url}):n}),e.bodyParts.length>0&&(t?U.jsx(`p`,{className:`text`,children:r}):U.jsx(av,{path:i,children:r})),e.images.length>0&&U.jsx(ov,{images:e.images}),e.redPacket&&U.jsx(h0,{packet:e.redPacket}),e.place&&U.jsxs(_,{className:`row muted`,to:`/place/${e.place.id}`,children:[U.jsx(ae,{}),` `,U.jsx(`span`,{className:`clip`,children:e.place.name})]}),U.jsxs(`div`,{className:`row wrap actions`,children:[U.jsx(ev,{of:e}),U.jsxs(_,{className:`button quiet`,to:i,children:[U.jsx(rn,{}),U.jsx(`span`,{className:`unseen`,children:C(`Comments`)}),` `,gp(e.commentCount)]}),U.jsx(tv,{of:e}),U.jsx(W,{className:`quiet end filled`,"aria-label":C(`Bookmark`),"aria-pressed":e.isBookmarked,needsUser:!0,action:()=>iv(e),children:U.jsx(tt,{})})]})]})}async function iv({id:e,isBookmarked:t}){await p(t?nf:tf,{id:e}),await cm([ud],()=>!1)}function av({path:e,children:t}){let n=or();return U.jsx(`p`,{className:`text excerpt`,onClick:function(t){!t.target.closest(`a`)&&getSelection()?.isCollapsed&&n(e)},children:t})}function ov({images:e}){return U.jsx(`div`,{className:`gallery`,children:e.map((t,n)=>U.jsx(`a`,{href:t.url,target:`_blank`,rel:`noreferrer`,children:U.jsx(`img`,{src:e.length===1?t.url:t.thumbnailUrl,width:t.width,height:t.height,loading:`lazy`,alt:C(`Image {n}`,{n:n+1})})},t.id))})}function sv(e){return U.jsx(X,{className:`stack`,...e,children:e=>U.jsx(rv,{post:e})})}function cv({of:e}){return U.jsx(`dl`,{className:`figures`,children:Object.entries(e).map(([e,t])=>U.jsxs(`div`,{children:[U.jsx(`dt`,{className:`muted`,children:e}),U.jsx(`dd`,{children:t.toLocaleString(S)})]},e))})}var lv={MEMBER:C(`Member`),MODERATOR:C(`Moderator`),ADMIN:C(`Admin`)};function uv({user:e}){return[e.role!==`MEMBER`&&lv[e.role],e.isPrivate&&C(`Private`),e.isSuspended&&(e.suspendedUntil?C(`Suspended until {time}`,{time:m(e.suspendedUntil)}):C(`Suspended`)),e.isFollower&&(e.isMutual?C(`Mutual`):C(`Follows you`)),e.isBlocked&&C(`Blocked`),e.isMuted&&C(`Muted`)].map(e=>e&&U.jsx(`span`,{className:`tag`,children:e},e))}function dv(e,t,n,r){hf.modify({id:e,fields:{[t]:(e,{storeFieldName:t})=>{let i=(`edges`in e?e.edges:[]).filter(e=>e.node.__ref!==n);return{...e,edges:r(i,t)}}}})}function fv(e,t,n){dv(e,t,n,e=>e)}function pv(e,t,n,r){let i={__typename:`${n.split(`:`)[0]}Edge`,cursor:``,node:{__ref:n}};dv(e,t,n,(e,t)=>r(t)?[...e,i]:[i,...e])}var mv=[ud,td,ld,sd,ru,iu,au,cd,oc,pd,df,nu,tu];function hv(e){return cm(mv,({username:t})=>t===e.username)}function gv(e,t){for(let[n,r]of Object.entries(hf.extract()))r?.author?.__ref===`User:${e.id}`&&t.includes(r?.__typename??``)&&hf.evict({id:n});return hv(e)}async function _v(e,t){let{follower:n}=await p(t?cu:lu,{id:e.id},[au]);t||fv(`User:${n?.id}`,`following`,`User:${e.id}`),await hv(e)}async function ey(e,t){await p(du,{id:t.id}),fv(`User:${e}`,`followers`,`User:${t.id}`),await hv(t)}async function ty(e,t){await p(t?fu:pu,{id:e.id}),await gv(e,t?[`Post`,`Comment`]:[])}async function ny(e,t){await p(t?mu:hu,{id:e.id}),await gv(e,t?[`Post`]:[])}function ry({user:e}){if(E().viewer?.user.id===e.id)return null;let t=e.isFollowing||e.isRequested;return U.jsx(W,{className:t?``:`primary`,needsUser:!0,action:()=>_v(e,!t),children:e.isRequested?C(`Requested`):e.isFollowing?C(`Unfollow`):e.isFollower?C(`Follow back`):C(`Follow`)})}function iy({user:e}){return U.jsx(d_,{user:e,detail:e.bio||`@${e.username}`,children:U.jsx(ry,{user:e})})}var ay={followers:ru,following:iu,common:au};function oy(){let e=l(),{viewer:t}=E(),n=q(eu,{username:e.username??``}),r=n.data?.user;if(!r)return U.jsx(J,{result:n});let{username:i}=r,a=t?.user.id===r.id,o=`/user/${i}`,s=r.isPrivate&&!a&&!r.isFollowing?C(`Only followers see this.`):void 0,c=ay[e.list??``];return U.jsxs(K,{title:r.displayName,aside:U.jsx(lg,{user:r}),children:[U.jsxs(`section`,{className:`card stack profile`,children:[U.jsxs(`div`,{className:`row wrap`,children:[U.jsx(u_,{user:r}),!r.isBlocked&&U.jsxs(`div`,{className:`row end`,children:[U.jsx(_,{className:`button`,to:a?`/account/profile`:`/messages/${i}`,children:C(a?`Edit profile`:`Message`)}),U.jsx(ry,{user:r})]})]}),U.jsxs(`p`,{className:`row wrap`,children:[U.jsxs(`span`,{className:`muted text`,children:[`@`,i]}),U.jsx(uv,{user:r})]}),r.bio&&U.jsx(`p`,{className:`text`,children:r.bio}),U.jsx(cv,{of:{[C(`Followers`)]:r.followerCount,[C(`Following`)]:r.followingCount,[C(`Likes`)]:r.likesReceived}})]}),U.jsx(th,{tabs:{[o]:C(`Posts`),[`${o}/comments`]:C(`Comments`),[`${o}/followers`]:C(`Followers`),[`${o}/following`]:C(`Following`),[`${o}/common`]:!!t&&!a&&C(`In common`)}}),c&&U.jsx(ly,{query:c,username:i,empty:s},i+e.list),e.list===`comments`&&U.jsx(cy,{username:i},i),!e.list&&U.jsx(sy,{username:i,empty:s},i)]})}function sy({username:e,empty:t=C(`No posts yet.`)}){let n=q(tu,{username:e},{keepPlace:!0});return U.jsx(sv,{result:n,of:n.data?.user?.posts,empty:t})}function cy({username:e}){let t=q(nu,{username:e},{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.user?.comments,empty:C(`No comments yet.`),children:({id:e,body:t,createdAt:n})=>U.jsxs(_,{className:`lines`,to:`/comment/${e}`,children:[U.jsx(`span`,{className:`text excerpt`,children:t}),U.jsx(Z,{at:n})]})})}function ly({query:e,username:t,empty:n=C(`Nobody yet.`)}){let r=q(e,{username:t},{keepPlace:!0});return U.jsx(X,{result:r,of:r.data?.user?.people,empty:n,children:e=>U.jsx(iy,{user:e})})}function uy(){let e=q(sd,{},{keepPlace:!0});return U.jsx(sv,{result:e,of:e.data?.viewer?.feed,empty:C(`Follow someone, and their posts will be here.`)})}function dy({order:e}){let t=q(cd,{order:e},{keepPlace:!0});return U.jsx(sv,{result:t,of:t.data?.posts,empty:C(`No posts yet.`)})}function fy(){let e=q(ld,{},{keepPlace:!0});return U.jsx(sv,{result:e,of:e.data?.featuredPosts,empty:C(`No posts yet.`)})}function py(){let{viewer:e,site:t}=E(),n=U.jsx(_,{className:`button primary`,to:t.isRegistrationOpen?`/register`:`/sign-in`,children:t.isRegistrationOpen?C(`Join`):C(`Sign in`)});return U.jsxs(K,{title:C(`Home`),aside:!e&&n,children:[U.jsx(i0,{}),U.jsx(th,{tabs:{"/":!!e&&C(`Feed`),"/newest":C(`Newest`),"/hot":C(`Hot`),"/featured":C(`Featured`)}}),U.jsx(pn,{})]})}var my={liked:dd,followed:fd};function hy(){let{list:e=``}=l();return U.jsxs(K,{title:C(`Bookmarks`),children:[U.jsx(th,{tabs:{"/saved":C(`Bookmarked`),"/saved/liked":C(`Liked`),"/saved/followed":C(`Followed`)}}),U.jsx(gy,{query:my[e]??ud},e)]})}function gy({query:e}){let t=q(e,{},{keepPlace:e===ud});return U.jsx(sv,{result:t,of:t.data?.viewer?.list,empty:C(`No posts yet.`)})}function _y(){let{data:e}=q(uf,{});return U.jsxs(U.Fragment,{children:[U.jsx(e2,{title:C(`Trending`),tags:e?.trendingTags}),U.jsx(e2,{title:C(`Tags that you follow`),tags:e?.viewer?.followedTags})]})}function e2({title:e,tags:t=[]}){return t.length===0?null:U.jsxs(`section`,{className:`card stack`,"aria-label":e,children:[U.jsx(`h2`,{children:e}),U.jsx(`div`,{className:`row wrap`,children:t.map(({id:e,name:t})=>U.jsx(_,{className:`button shrink`,to:pg(t),children:U.jsxs(`span`,{className:`clip`,children:[`#`,t]})},e))})]})}function t2(){let[e,t]=ir(),{list:n}=l(),r=e.get(`q`)?.trim()??``,i=b.useRef(null),a=o().key;b.useEffect(()=>{i.current&&(i.current.value=r)},[r]);let s=t=>`/search${t}?${e}`;return U.jsxs(K,{title:C(`Search`),children:[U.jsx(`search`,{children:U.jsxs(`form`,{className:`row`,onSubmit:e=>{e.preventDefault(),t({q:i.current?.value??``})},children:[U.jsx(`input`,{ref:i,type:`search`,maxLength:100,"aria-label":C(`Search`)}),U.jsx(`button`,{type:`submit`,className:`primary`,children:C(`Search`)})]})}),r?U.jsxs(U.Fragment,{children:[U.jsx(th,{tabs:{[s(``)]:C(`Best`),[s(`/newest`)]:C(`Newest`),[s(`/people`)]:C(`People`)}}),U.jsxs(`div`,{className:`stack`,children:[!n&&U.jsx(n2,{query:r,peoplePath:s(`/people`)}),n===`people`?U.jsx(r2,{prefix:r}):U.jsx(i2,{query:r,order:n?`NEWEST`:`BEST`})]},a+r)]}):U.jsxs(U.Fragment,{children:[U.jsx(_y,{}),U.jsx(ph,{children:C(`Find posts by their words, and people by their names.`)})]})]})}function n2({query:e,peoplePath:t}){let n=q(ou,{prefix:e}).data?.findUsers.edges??[],[,r]=/^[#＃]([^\s#＃]+)[#＃]?$/.exec(e)??[];return!r&&n.length===0?null:U.jsxs(`ul`,{className:`card rows`,children:[r&&U.jsx(`li`,{children:U.jsxs(_,{className:`link text`,to:pg(r),children:[`#`,r]})}),n.slice(0,3).map(({node:e})=>U.jsx(`li`,{children:U.jsx(iy,{user:e})},e.id)),n.length>3&&U.jsx(`li`,{children:U.jsx(_,{className:`link`,to:t,children:C(`More people`)})})]})}function r2({prefix:e}){let t=q(ou,{prefix:e},{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.findUsers,empty:C(`Nobody has such a name.`),children:e=>U.jsx(iy,{user:e})})}function i2(e){let t=q(pd,e,{keepPlace:!0});return U.jsx(X,{result:t,of:t.data?.searchPosts,className:`stack`,empty:C(`No post has all of these words.`),children:(e,t)=>U.jsx(a2,{post:e,title:o2(t.title),body:o2(t.snippet)})})}function a2(e){let[t]=b.useState(e.post.editedAt);return t===e.post.editedAt?U.jsx(rv,{...e}):U.jsx(rv,{post:e.post})}function o2(e){let t=0;return e.map(({text:e,isMatch:n})=>(t+=e.length,n?U.jsx(`mark`,{children:e},t):e))}var s2=Y(()=>x(()=>import(`./actions-XCpFQ1CN.js`),__vite__mapDeps([6,3,2,1,4,7]),import.meta.url),`CommentActions`),c2=e=>`comment.${e}`;function l2({comment:e,target:t}){let{id:n,replies:r}=e,i=r.edges.map(({node:e})=>e);if(t&&![e,...i].some(e=>e.id===t.id)){let e=i.findIndex(({createdAt:e})=>Date.parse(e)>Date.parse(t.createdAt));i.splice(e<0?i.length:e,0,t)}return U.jsxs(U.Fragment,{children:[U.jsx(d2,{comment:e,isTarget:n===t?.id}),U.jsxs(`div`,{className:`replies`,children:[i.map(e=>U.jsx(d2,{comment:e,isTarget:e.id===t?.id},e.id)),r.pageInfo.hasNextPage&&U.jsx(W,{action:()=>z.query({query:rd,variables:{id:n,after:r.pageInfo.endCursor},fetchPolicy:`network-only`}),children:C(`More replies`)})]})]})}function u2(e){e?.focus()}function d2({comment:e,isTarget:t}){let n=!!ah(c2(e.id)).value,[r,i]=b.useState(n?`restored`:`closed`),a=b.useRef(null),o=r!==`closed`;if(e.isDeleted)return U.jsx(`p`,{className:`muted`,children:C(`This comment was deleted.`)});let s=U.jsxs(U.Fragment,{children:[U.jsx(Z,{at:e.createdAt}),e.editedAt&&` · ${C(`edited`)}`]});return U.jsxs(`div`,{className:t?`remark target`:`remark`,ref:t?u2:void 0,tabIndex:t?-1:void 0,children:[U.jsx(d_,{user:e.author,detail:s,children:U.jsx(ag,{title:C(`Comment`),children:U.jsx(s2,{comment:e})})}),U.jsxs(`p`,{className:`text`,children:[e.replyTo&&U.jsxs(`bdi`,{className:`muted`,children:[`@`,e.replyTo.displayName,` `]}),U.jsx(gg,{parts:e.bodyParts})]}),U.jsxs(`div`,{className:`row wrap actions`,children:[U.jsx(ev,{of:e}),U.jsx(`button`,{ref:a,type:`button`,className:`quiet`,"aria-expanded":o,onClick:()=>i(o?`closed`:`opened`),children:C(`Reply`)}),U.jsx(tv,{of:e})]}),o&&U.jsx(f2,{subjectId:e.id,prompt:C(`Write a reply`),autoFocus:r===`opened`,onEmptied:function(){i(`closed`),a.current?.focus()}})]})}function f2({subjectId:e,...t}){let n=um();return n?U.jsx(`button`,{type:`button`,onClick:n,children:C(`Sign in to comment`)}):U.jsx(a_,{draftName:c2(e),send:async function(t,n){let{comment:r}=await p(id,{input:{subjectId:e,body:t,idempotencyKey:n}},[nu]),i=`Comment:${r?.id}`;r?.parent?pv(`Comment:${r.parent.id}`,`replies`,i,()=>!0):pv(`Post:${e}`,`comments`,i,e=>e.includes(`OLDEST`)),w(C(`Posted.`))},...t})}var p2={OLDEST:C(`Oldest first`),NEWEST:C(`Newest first`),MOST_LIKED:C(`Most liked`)};function m2(e){b.useEffect(()=>{e&&z.query({query:_u,variables:{id:e},fetchPolicy:`no-cache`}).catch(()=>{})},[e])}function h2(){let{id:e=``}=l(),[t,n]=ir(),r=Object.keys(p2).find(e=>e===t.get(`order`))??`OLDEST`,i=q(ed,{id:e}),[a]=i.data?.nodes??[];return m2(e),a?.__typename===`Post`?U.jsxs(K,{title:C(`Post`),children:[U.jsx(rv,{post:a,whole:!0}),U.jsx(f2,{subjectId:e,prompt:C(`Write a comment`)},e),U.jsxs(`div`,{className:`row`,children:[U.jsx(`h2`,{className:`grow`,children:C(`Comments`)}),U.jsx(gm,{compact:!0,label:C(`Order`),options:p2,value:r,onValue:e=>n({order:e},{replace:!0})})]}),U.jsx(g2,{id:e,order:r},e+r)]}):U.jsx(J,{result:i})}function g2(e){let t=q(td,e,{keepPlace:!0}),[n]=t.data?.nodes??[];return U.jsx(X,{result:t,of:n?.__typename===`Post`?n.comments:null,empty:C(`No comments yet.`),children:e=>U.jsx(l2,{comment:e})})}function _2(){let{id:e=``}=l(),t=q(nd,{id:e}),[n]=t.data?.nodes??[],r=n?.__typename===`Comment`?n:void 0;return m2(r?.post?.id),r?r.post?U.jsxs(K,{title:C(`Post`),children:[U.jsx(rv,{post:r.post}),U.jsx(`div`,{className:`card`,children:U.jsx(l2,{comment:r.parent??r,target:r},e)}),U.jsx(_,{className:`button`,to:`/post/${r.post.id}`,children:C(`All comments`)})]}):U.jsx(gh,{}):U.jsx(J,{result:t})}function $({to:e,also:t=[],icon:n,label:r,badge:i=0}){let a=`/${o().pathname.split(`/`)[1]}`;return U.jsxs(_,{className:`entry`,to:e,"aria-current":[e,...t].includes(a)&&`page`,children:[U.jsx(n,{}),U.jsx(`span`,{children:r}),` `,i>0&&U.jsx(`b`,{className:`badge`,children:gp(i)})]})}var{style:e4}=document.documentElement;e4.colorScheme=localStorage.getItem(`renao.theme`)??``;function t4(){e4.colorScheme=(e4.colorScheme?e4.colorScheme===`dark`:matchMedia(`(prefers-color-scheme: dark)`).matches)?`light`:`dark`,localStorage.setItem(`renao.theme`,e4.colorScheme)}function n4(){return U.jsxs(`div`,{className:`row`,children:[U.jsxs(`button`,{type:`button`,className:`grow`,lang:mr?`en`:`zh`,onClick:gr,children:[U.jsx(fe,{}),` `,mr?`English`:`中文`]}),U.jsxs(`button`,{type:`button`,className:`grow`,onClick:t4,children:[U.jsx(cn,{}),` `,C(`Theme`)]})]})}function r4(){let{viewer:e}=E();return U.jsxs(U.Fragment,{children:[U.jsxs(`nav`,{"aria-label":C(`Main`),children:[U.jsx($,{to:`/`,also:[`/newest`,`/hot`,`/featured`],icon:tr,label:C(`Home`)}),U.jsx($,{to:`/search`,also:[`/tag`],icon:me,label:C(`Search`)}),U.jsx($,{to:`/notifications`,icon:nt,label:C(`Notifications`),badge:e?.unreadNotificationCount}),U.jsx($,{to:`/messages`,icon:oe,label:C(`Messages`),badge:e?.unreadMessageCount}),U.jsx(`div`,{className:`on-phone`,children:U.jsx($,{to:`/more`,icon:mn,label:C(`More`)})}),U.jsx(`div`,{className:`on-desktop`,children:U.jsx(a4,{})})]}),U.jsx(`div`,{className:`on-desktop account`,children:U.jsx(s4,{})})]})}function i4(){return U.jsx(K,{title:C(`More`),children:U.jsxs(`div`,{className:`card stack`,children:[U.jsx(`div`,{children:U.jsx(a4,{})}),U.jsx(s4,{})]})})}function a4(){let{viewer:e}=E(),{isModerator:t,isCashier:n,isAdmin:r}=di();return U.jsxs(U.Fragment,{children:[U.jsx($,{to:`/send-packet`,icon:_e,label:C(`Red packet`)}),U.jsx($,{to:`/wallet`,icon:tn,label:C(`Wallet`)}),U.jsx($,{to:`/places`,icon:ae,label:C(`Nearby`)}),U.jsx($,{to:`/check-in`,icon:et,label:C(`Check-in`)}),e&&U.jsx($,{to:`/saved`,icon:tt,label:C(`Bookmarks`)}),e&&U.jsx($,{to:`/account`,icon:sr,label:C(`Account`)}),t&&U.jsx($,{to:`/moderation`,icon:rr,label:C(`Moderation`)}),n&&U.jsx($,{to:`/till`,icon:a,label:C(`Till`)}),r&&U.jsx($,{to:`/admin`,icon:en,label:C(`Administration`)})]})}async function o4(){await si(async()=>(await p(rs,{}),oh(),null),`/`).catch(e=>w(C(`You are still signed in. {cause}`,{cause:V(e)})))}function s4(){let{viewer:e,site:t}=E();return U.jsxs(`div`,{className:`stack`,children:[U.jsx(n4,{}),e?U.jsxs(`div`,{className:`row`,children:[U.jsxs(_,{className:`row grow`,to:`/user/${e.user.username}`,children:[U.jsx(u_,{user:e.user}),U.jsx(`b`,{className:`clip`,children:e.user.displayName})]}),U.jsx(W,{className:`quiet`,action:o4,children:C(`Sign out`)})]}):U.jsx(_,{className:`button primary`,to:`/sign-in`,children:C(`Sign in`)}),t.hasPlayground&&U.jsx(`a`,{className:`muted`,href:`playground`,children:C(`API playground`)})]})}function c4(e,t){return z.subscribe({query:e}).pipe(i(500,te,{leading:!0,trailing:!0})).subscribe(()=>cm(t))}function l4(){let e=s(es,{variables:{isSignedIn:!!T}}),{pathname:t}=o(),n=ge()===`POP`,r=b.useRef(null),i=b.useRef(t);return b.useEffect(()=>{if(!T)return;let e=c4(fs,[us,_a]);return e.add(c4(ps,[gl,us,ms])),e.add(c4(tc,[ms,hs])),()=>e.unsubscribe()},[]),b.useEffect(()=>{let e=n||t===i.current;i.current=t,e||r.current?.querySelector(`.target:focus`)||(scrollTo(0,0),r.current?.contains(document.activeElement)||r.current?.focus({preventScroll:!0}))},[t,n]),e.data?U.jsxs(li,{value:e.data,children:[U.jsxs(`div`,{className:`shell`,children:[U.jsxs(`header`,{className:`sidebar`,children:[U.jsx(`button`,{type:`button`,className:`skip primary`,onClick:()=>r.current?.focus(),children:C(`Skip to content`)}),U.jsxs(_,{className:`brand`,to:`/`,children:[U.jsx(`img`,{src:p_,alt:``}),C(`Renao`)]}),U.jsx(r4,{})]}),U.jsx(`main`,{ref:r,tabIndex:-1,children:U.jsx(_h,{attempt:t,children:U.jsx(pn,{})})})]}),U.jsx(rg,{}),U.jsx(u4,{})]}):U.jsx(J,{result:e})}function u4(){let e=ce(fp),t=ce(ni);return U.jsxs(`div`,{className:`notices`,role:`status`,children:[e&&U.jsx(`p`,{children:C(`The connection is lost. Reconnecting…`)}),t&&U.jsx(`p`,{className:`text`,children:t})]})}function d4(){let{name:e=``}=l(),t=q(df,{name:e},{keepPlace:!0}),n=t.data?.tag;if(!n)return U.jsx(J,{result:t});let r=U.jsx(W,{className:n.isFollowing?``:`primary`,needsUser:!0,action:()=>p(n.isFollowing?lu:cu,{id:n.id},[sd]),children:n.isFollowing?C(`Unfollow`):C(`Follow`)});return U.jsxs(K,{title:`#${n.name}`,aside:r,children:[U.jsx(`p`,{className:`muted`,children:C(`Followers: {n}`,{n:n.followerCount})}),U.jsx(sv,{result:t,of:n.posts,empty:C(`No posts yet.`)})]})}var f4=Y(()=>x(()=>import(`./Account-BvVgV2HR.js`),__vite__mapDeps([8,2,3]),import.meta.url),`Account`),p4=Y(()=>x(()=>import(`./Admin-BIC1MkM3.js`),__vite__mapDeps([9,3,2,10,11]),import.meta.url),`Admin`),m4=Y(()=>x(()=>import(`./Forgotten-CKsesrWc.js`),__vite__mapDeps([12,3,2]),import.meta.url),`Forgotten`),h4=Y(()=>x(()=>import(`./MailedLink-BtSM14pI.js`),__vite__mapDeps([13,2,3]),import.meta.url),`MailedLink`),g4=Y(()=>x(()=>import(`./Moderation-fwp2QUXG.js`),__vite__mapDeps([14,3,2,4,15,7]),import.meta.url),`Moderation`),_4=Y(()=>x(()=>import(`./Nearby-BgEgWYos.js`),__vite__mapDeps([16,3,2,10]),import.meta.url),`Nearby`),e3=Y(()=>x(()=>import(`./PhoneSignIn-CfswuS3k.js`),__vite__mapDeps([17,3,2]),import.meta.url),`PhoneSignIn`),t3=Y(()=>x(()=>import(`./Place-BqQo90Y3.js`),__vite__mapDeps([18,2,3,11]),import.meta.url),`Place`),n3=Y(()=>x(()=>import(`./Till-CScMlv-b.js`),__vite__mapDeps([19,3,2]),import.meta.url),`Till`);function r3(){return T?U.jsx(cr,{to:`/`,replace:!0}):U.jsx(pn,{})}function i3(){return E().site.isMembersOnly?U.jsx(a3,{}):U.jsx(pn,{})}function a3(){let{pathname:e,search:t}=o();return T?U.jsx(pn,{}):U.jsx(cr,{to:`/sign-in`,state:e+t,replace:!0})}function o3({right:e,screen:t}){return di()[e]?t:U.jsx(gh,{})}function s3(){let[,e,t=``]=/^\/(activate|reset)=(.*)$/.exec(o().pathname)??[];return e?U.jsx(h4,{isReset:e===`reset`,secret:t},t):U.jsx(gh,{})}lr.createRoot(document.getElementById(`root`)).render(U.jsx(b.StrictMode,{children:U.jsx(de,{client:z,children:U.jsx(ht,{children:U.jsx(function(){return U.jsx(he,{children:U.jsxs(v,{element:U.jsx(l4,{}),children:[U.jsxs(v,{element:U.jsx(r3,{}),children:[U.jsx(v,{path:`sign-in`,element:U.jsx(fh,{},`sign-in`)}),U.jsx(v,{path:`register`,element:U.jsx(fh,{registering:!0},`register`)}),U.jsx(v,{path:`phone`,element:U.jsx(e3,{})})]}),U.jsx(v,{path:`forgotten`,element:U.jsx(m4,{})}),U.jsx(v,{path:`more`,element:U.jsx(i4,{})}),U.jsxs(v,{element:U.jsx(i3,{}),children:[U.jsxs(v,{element:U.jsx(py,{}),children:[U.jsx(v,{index:!0,element:T?U.jsx(uy,{}):U.jsx(cr,{to:`/newest`,replace:!0})}),U.jsx(v,{path:`newest`,element:U.jsx(dy,{order:`NEWEST`},`newest`)}),U.jsx(v,{path:`hot`,element:U.jsx(dy,{order:`HOT`},`hot`)}),U.jsx(v,{path:`featured`,element:U.jsx(fy,{})})]}),U.jsx(v,{path:`post/:id`,element:U.jsx(h2,{})}),U.jsx(v,{path:`comment/:id`,element:U.jsx(_2,{})}),U.jsx(v,{path:`search/:list?`,element:U.jsx(t2,{})}),U.jsx(v,{path:`tag/:name`,element:U.jsx(d4,{})}),U.jsx(v,{path:`user/:username/:list?`,element:U.jsx(oy,{})}),U.jsx(v,{path:`packet/:id`,element:U.jsx(f1,{})}),U.jsx(v,{path:`places`,element:U.jsx(_4,{})}),U.jsx(v,{path:`place/:id`,element:U.jsx(t3,{})})]}),U.jsxs(v,{element:U.jsx(a3,{}),children:[U.jsx(v,{path:`notifications`,element:U.jsx(h_,{})}),U.jsx(v,{path:`messages`,element:U.jsx(f_,{})}),U.jsx(v,{path:`messages/:username`,element:U.jsx(c_,{})}),U.jsx(v,{path:`saved/:list?`,element:U.jsx(hy,{})}),U.jsx(v,{path:`send-packet`,element:U.jsx(l0,{})}),U.jsx(v,{path:`wallet/:list?`,element:U.jsx(f0,{})}),U.jsx(v,{path:`check-in`,element:U.jsx(i1,{})}),U.jsx(v,{path:`account/*`,element:U.jsx(f4,{})}),U.jsx(v,{path:`moderation/*`,element:U.jsx(o3,{right:`isModerator`,screen:U.jsx(g4,{})})}),U.jsx(v,{path:`admin/*`,element:U.jsx(o3,{right:`isAdmin`,screen:U.jsx(p4,{})})}),U.jsx(v,{path:`till`,element:U.jsx(o3,{right:`isCashier`,screen:U.jsx(n3,{})})})]}),U.jsx(v,{path:`*`,element:U.jsx(s3,{})})]})})},{})})})}));export{gp as $,gu as $t,og as A,si as An,ou as At,oh as B,rc as Bt,l_ as C,sc as Cn,uo as Ct,X as D,di as Dn,po as Dt,Z as E,gc as En,ha as Et,gh as F,md as Ft,d as G,ao as Gt,th as H,nl as Ht,J as I,os as It,pm as J,go as Jt,hm as K,eu as Kt,q as L,oo as Lt,ng as M,w as Mn,_a as Mt,Y as N,C as Nn,ru as Nt,ug as O,E as On,il as Ot,ph as P,x as Pn,io as Pt,em as Q,tl as Qt,dh as R,_c as Rt,d_ as S,mc as Sn,_s as St,mg as T,ac as Tn,ga as Tt,_m as U,hc as Ut,K as V,ho as Vt,gm as W,ic as Wt,p as X,ol as Xt,W as Y,_o as Yt,am as Z,du as Zt,m1 as _,cl as _n,so as _t,ty as a,pc as an,sp as at,c1 as b,_d as bn,no as bt,uv as c,fa as cn,el as ct,sv as d,sl as dn,hl as dt,fc as en,tm as et,u0 as f,ed as fn,eo as ft,_1 as g,rl as gn,td as gt,e0 as h,lu as hn,nd as ht,ey as i,cs as in,z as it,sg as j,T as jn,cu as jt,lg as k,ui as kn,ld as kt,lv as l,lo as ln,nc as lt,a0 as m,al as mn,da as mt,iy as n,as as nn,_p as nt,ny as o,oc as on,hf as ot,i0 as p,ro as pn,cc as pt,eh as q,hd as qt,gv as r,pa as rn,nm as rt,fv as s,ma as sn,ls as st,$ as t,ss as tn,m as tt,cv as u,ll as un,uu as ut,Q as v,ad as vn,fo as vt,n_ as w,mo as wn,ef as wt,r1 as x,ua as xn,od as xt,s1 as y,co as yn,la as yt,lh as z,to as zt};