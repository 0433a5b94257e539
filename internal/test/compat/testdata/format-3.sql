SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE TYPE public.river_job_state AS ENUM (
    'available',
    'cancelled',
    'completed',
    'discarded',
    'pending',
    'retryable',
    'running',
    'scheduled'
);
CREATE FUNCTION public.refuse_ledger_change() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    RAISE EXCEPTION 'the ledger is append-only';
END $$;
CREATE FUNCTION public.river_job_state_in_bitmask(bitmask bit, state public.river_job_state) RETURNS boolean
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE state
        WHEN 'available' THEN get_bit(bitmask, 7)
        WHEN 'cancelled' THEN get_bit(bitmask, 6)
        WHEN 'completed' THEN get_bit(bitmask, 5)
        WHEN 'discarded' THEN get_bit(bitmask, 4)
        WHEN 'pending'   THEN get_bit(bitmask, 3)
        WHEN 'retryable' THEN get_bit(bitmask, 2)
        WHEN 'running'   THEN get_bit(bitmask, 1)
        WHEN 'scheduled' THEN get_bit(bitmask, 0)
        ELSE 0
    END = 1;
$$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.accounts (
    kind text NOT NULL COLLATE pg_catalog."C",
    owner_id bigint NOT NULL,
    balance bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    closed boolean DEFAULT false NOT NULL,
    CONSTRAINT accounts_balance_check CHECK ((balance >= 0))
);
CREATE SEQUENCE public.act_task_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.act_tasks (
    consumer text NOT NULL COLLATE pg_catalog."C",
    id bigint NOT NULL,
    tasks bytea NOT NULL,
    size integer NOT NULL
);
CREATE TABLE public.block_counts (
    user_id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT block_counts_count_check CHECK ((count >= 0))
);
CREATE TABLE public.blocks (
    user_id bigint NOT NULL,
    other_id bigint NOT NULL,
    blocked_at timestamp with time zone,
    CONSTRAINT blocks_check CHECK ((other_id <> user_id))
);
CREATE TABLE public.bookmark_subjects (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    CONSTRAINT bookmark_subjects_count_check CHECK ((count >= 0))
);
CREATE TABLE public.bookmarks (
    subject_id bigint NOT NULL,
    user_id bigint NOT NULL,
    bookmarked_at timestamp with time zone NOT NULL
);
CREATE TABLE public.check_ins (
    user_id bigint NOT NULL,
    month integer NOT NULL,
    days integer NOT NULL
);
CREATE TABLE public.comment_counts (
    id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT comment_counts_count_check CHECK ((count >= 0))
);
CREATE SEQUENCE public.subject_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.comments (
    id bigint DEFAULT nextval('public.subject_ids'::regclass) NOT NULL,
    post_id bigint NOT NULL,
    under_id bigint NOT NULL,
    answers_id bigint NOT NULL,
    reply_to_id bigint NOT NULL,
    author_id bigint NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone NOT NULL,
    deleted boolean DEFAULT false NOT NULL,
    listed boolean DEFAULT true NOT NULL,
    CONSTRAINT comments_check CHECK ((listed OR deleted))
);
CREATE SEQUENCE public.conversation_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.conversations (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    other_id bigint NOT NULL,
    last_message_id bigint DEFAULT 0 NOT NULL,
    read_up_to_id bigint DEFAULT 0 NOT NULL,
    unread_count bigint DEFAULT 0 NOT NULL,
    CONSTRAINT conversations_check CHECK ((other_id <> user_id)),
    CONSTRAINT conversations_unread_count_check CHECK ((unread_count >= 0))
);
CREATE TABLE public.follow_counts (
    user_id bigint NOT NULL,
    following_count bigint DEFAULT 0 NOT NULL,
    following_version bigint DEFAULT 0 NOT NULL,
    follower_count bigint DEFAULT 0 NOT NULL,
    follower_version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    CONSTRAINT follow_counts_follower_count_check CHECK ((follower_count >= 0)),
    CONSTRAINT follow_counts_following_count_check CHECK ((following_count >= 0))
);
CREATE TABLE public.follows (
    follower_id bigint NOT NULL,
    followee_id bigint NOT NULL,
    followed_at timestamp with time zone NOT NULL,
    CONSTRAINT follows_check CHECK ((followee_id <> follower_id))
);
CREATE TABLE public.hot_ranking (
    id bigint NOT NULL,
    number bigint DEFAULT 1 NOT NULL,
    CONSTRAINT hot_ranking_id_check CHECK ((id = 1))
);
CREATE TABLE public.hot_scores (
    post_id bigint NOT NULL,
    score bigint NOT NULL,
    since bigint NOT NULL,
    until bigint DEFAULT '9223372036854775807'::bigint NOT NULL
);
CREATE TABLE public.idempotency_keys (
    caller_id bigint NOT NULL,
    mutation text NOT NULL,
    key text NOT NULL,
    input_hash bytea NOT NULL,
    result bigint DEFAULT 0 NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE public.images (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    name text NOT NULL,
    thumbnail_name text NOT NULL,
    content_type text NOT NULL,
    width integer NOT NULL,
    height integer NOT NULL,
    expires_at timestamp with time zone
);
ALTER TABLE public.images ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.images_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    id_key bytea NOT NULL,
    redis_prefix text NOT NULL,
    cache_epoch bigint DEFAULT 1 NOT NULL,
    redis_id text DEFAULT ''::text NOT NULL,
    currency text,
    database_id text DEFAULT ''::text NOT NULL,
    CONSTRAINT installation_singleton_check CHECK (singleton)
);
CREATE TABLE public.ledger_entries (
    id bigint NOT NULL,
    posting bigint NOT NULL,
    account_kind text NOT NULL COLLATE pg_catalog."C",
    owner_id bigint NOT NULL,
    version bigint NOT NULL,
    kind text NOT NULL,
    amount bigint NOT NULL,
    balance_after bigint,
    packet_id bigint,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    CONSTRAINT ledger_entries_amount_check CHECK ((amount <> 0)),
    CONSTRAINT ledger_entries_check CHECK (((balance_after IS NULL) = (account_kind = 'outside'::text)))
);
ALTER TABLE public.ledger_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.ledger_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE SEQUENCE public.ledger_postings
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.like_subjects (
    id bigint NOT NULL,
    kind text NOT NULL,
    owner_id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    CONSTRAINT like_subjects_count_check CHECK ((count >= 0))
);
CREATE TABLE public.likes (
    subject_id bigint NOT NULL,
    user_id bigint NOT NULL,
    liked_at timestamp with time zone NOT NULL
);
CREATE TABLE public.likes_received (
    user_id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    CONSTRAINT likes_received_count_check CHECK ((count >= 0))
);
CREATE TABLE public.mailboxes (
    user_id bigint NOT NULL,
    unread_count bigint DEFAULT 0 NOT NULL,
    latest_id bigint DEFAULT 0 NOT NULL,
    CONSTRAINT mailboxes_unread_count_check CHECK ((unread_count >= 0))
);
CREATE TABLE public.message_copies (
    user_id bigint NOT NULL,
    message_id bigint NOT NULL,
    conversation_id bigint NOT NULL,
    received boolean NOT NULL
);
CREATE TABLE public.messages (
    id bigint NOT NULL,
    conversation_id bigint NOT NULL,
    sender_id bigint NOT NULL,
    recipient_id bigint NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.messages ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.messages_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.moderation_log (
    id bigint NOT NULL,
    action text NOT NULL,
    actor_id bigint NOT NULL,
    user_id bigint NOT NULL,
    subject_id bigint NOT NULL,
    detail text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.moderation_log ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.moderation_log_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.notifications (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    kind text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    subject_id bigint NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    actor_count bigint NOT NULL,
    actor_ids bigint[] NOT NULL,
    comment_id bigint NOT NULL,
    is_read boolean DEFAULT false NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    CONSTRAINT notifications_actor_count_check CHECK ((actor_count >= 0)),
    CONSTRAINT notifications_check CHECK ((until > since))
);
ALTER TABLE public.notifications ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.notifications_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.place_lists (
    category_key text NOT NULL COLLATE pg_catalog."C",
    version bigint NOT NULL
);
CREATE TABLE public.places (
    id bigint NOT NULL,
    name text NOT NULL,
    category text NOT NULL,
    address text NOT NULL,
    latitude double precision NOT NULL,
    longitude double precision NOT NULL,
    name_key text NOT NULL,
    category_key text NOT NULL COLLATE pg_catalog."C",
    grams text[] NOT NULL,
    x integer NOT NULL,
    y integer NOT NULL,
    z integer NOT NULL,
    CONSTRAINT places_latitude_check CHECK (((latitude >= ('-90'::integer)::double precision) AND (latitude <= (90)::double precision))),
    CONSTRAINT places_longitude_check CHECK (((longitude >= ('-180'::integer)::double precision) AND (longitude <= (180)::double precision)))
);
ALTER TABLE public.places ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.places_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.post_follow_subjects (
    id bigint NOT NULL,
    owner_id bigint NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    stamped_at timestamp with time zone DEFAULT '1970-01-01 00:00:00+00'::timestamp with time zone NOT NULL,
    retired boolean DEFAULT false NOT NULL,
    CONSTRAINT bookmark_subjects_count_check CHECK ((count >= 0))
);
CREATE TABLE public.post_follows (
    subject_id bigint NOT NULL,
    user_id bigint NOT NULL,
    followed_at timestamp with time zone NOT NULL
);
CREATE TABLE public.posts (
    id bigint DEFAULT nextval('public.subject_ids'::regclass) NOT NULL,
    author_id bigint NOT NULL,
    title text,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    edited_at timestamp with time zone,
    deleted_at timestamp with time zone,
    pinned_at timestamp with time zone,
    featured_at timestamp with time zone,
    image_ids bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    place_id bigint DEFAULT 0 NOT NULL,
    version bigint DEFAULT 1 NOT NULL,
    external_id text
);
CREATE TABLE public.red_packet_claims (
    id bigint NOT NULL,
    packet_id bigint NOT NULL,
    user_id bigint NOT NULL,
    "position" bigint NOT NULL,
    amount bigint NOT NULL,
    entry_version bigint NOT NULL,
    claimed_at timestamp with time zone NOT NULL,
    CONSTRAINT red_packet_claims_amount_check CHECK ((amount > 0)),
    CONSTRAINT red_packet_claims_position_check CHECK (("position" > 0))
);
ALTER TABLE public.red_packet_claims ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.red_packet_claims_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.red_packets (
    id bigint NOT NULL,
    sender_id bigint NOT NULL,
    post_id bigint,
    greeting text NOT NULL,
    split text NOT NULL,
    audience text NOT NULL,
    total_amount bigint NOT NULL,
    share_count bigint NOT NULL,
    seed bytea,
    entry_version bigint DEFAULT 0 NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    status text DEFAULT 'OPEN'::text NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    claimed_count bigint DEFAULT 0 NOT NULL,
    claimed_amount bigint DEFAULT 0 NOT NULL,
    refunded_amount bigint DEFAULT 0 NOT NULL,
    luckiest_id bigint DEFAULT 0 NOT NULL,
    luckiest_amount bigint DEFAULT 0 NOT NULL,
    CONSTRAINT red_packets_check CHECK (((share_count >= 1) AND (share_count <= total_amount))),
    CONSTRAINT red_packets_check1 CHECK (((seed IS NOT NULL) = (split = 'LUCKY'::text))),
    CONSTRAINT red_packets_check2 CHECK (((claimed_count >= 0) AND (claimed_count <= share_count))),
    CONSTRAINT red_packets_check3 CHECK (((claimed_amount + refunded_amount) <= total_amount)),
    CONSTRAINT red_packets_check4 CHECK (((status <> 'OPEN'::text) = ((claimed_amount + refunded_amount) = total_amount))),
    CONSTRAINT red_packets_claimed_amount_check CHECK ((claimed_amount >= 0)),
    CONSTRAINT red_packets_refunded_amount_check CHECK ((refunded_amount >= 0))
);
ALTER TABLE public.red_packets ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.red_packets_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.renao_migrations (
    id integer NOT NULL,
    version_id bigint NOT NULL,
    is_applied boolean NOT NULL,
    tstamp timestamp without time zone DEFAULT now() NOT NULL
);
ALTER TABLE public.renao_migrations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.renao_migrations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.river_job (
    id bigint NOT NULL,
    state public.river_job_state DEFAULT 'available'::public.river_job_state NOT NULL,
    attempt smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    attempted_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finalized_at timestamp with time zone,
    scheduled_at timestamp with time zone DEFAULT now() NOT NULL,
    priority smallint DEFAULT 1 NOT NULL,
    args jsonb NOT NULL,
    attempted_by text[],
    errors jsonb[],
    kind text NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    queue text DEFAULT 'default'::text NOT NULL,
    tags character varying(255)[] DEFAULT '{}'::character varying[] NOT NULL,
    unique_key bytea,
    unique_states bit(8),
    CONSTRAINT finalized_or_finalized_at_null CHECK ((((finalized_at IS NULL) AND (state <> ALL (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))) OR ((finalized_at IS NOT NULL) AND (state = ANY (ARRAY['cancelled'::public.river_job_state, 'completed'::public.river_job_state, 'discarded'::public.river_job_state]))))),
    CONSTRAINT kind_length CHECK (((char_length(kind) > 0) AND (char_length(kind) < 128))),
    CONSTRAINT max_attempts_is_positive CHECK ((max_attempts > 0)),
    CONSTRAINT priority_in_range CHECK (((priority >= 1) AND (priority <= 4))),
    CONSTRAINT queue_length CHECK (((char_length(queue) > 0) AND (char_length(queue) < 128)))
);
CREATE SEQUENCE public.river_job_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_job_id_seq OWNED BY public.river_job.id;
CREATE UNLOGGED TABLE public.river_leader (
    elected_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    leader_id text NOT NULL,
    name text DEFAULT 'default'::text NOT NULL,
    CONSTRAINT leader_id_length CHECK (((char_length(leader_id) > 0) AND (char_length(leader_id) < 128))),
    CONSTRAINT name_length CHECK ((name = 'default'::text))
);
CREATE TABLE public.river_migration (
    line text NOT NULL,
    version bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT line_length CHECK (((char_length(line) > 0) AND (char_length(line) < 128))),
    CONSTRAINT version_gte_1 CHECK ((version >= 1))
);
CREATE TABLE public.river_notification (
    id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    payload text NOT NULL,
    topic text NOT NULL,
    CONSTRAINT topic_length CHECK (((length(topic) > 0) AND (length(topic) < 128)))
);
CREATE SEQUENCE public.river_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.river_notification_id_seq OWNED BY public.river_notification.id;
CREATE TABLE public.river_queue (
    name text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    metadata jsonb DEFAULT '{}'::jsonb NOT NULL,
    paused_at timestamp with time zone,
    updated_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE public.search_changes
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.search_posts (
    id bigint NOT NULL,
    terms bigint[] NOT NULL,
    weights bytea NOT NULL,
    change bigint DEFAULT nextval('public.search_changes'::regclass) NOT NULL
);
CREATE TABLE public.sensitive_words (
    id bigint NOT NULL,
    word text NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE public.sensitive_words ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sensitive_words_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.sessions (
    id bigint NOT NULL,
    token_hash bytea NOT NULL,
    user_id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    address text DEFAULT ''::text NOT NULL,
    user_agent text DEFAULT ''::text NOT NULL
);
ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.traffic_bits (
    day date NOT NULL,
    bitmap text NOT NULL,
    chunk bigint NOT NULL,
    bits bit(8192) NOT NULL
);
CREATE TABLE public.traffic_views (
    day date NOT NULL,
    count bigint NOT NULL
);
CREATE TABLE public.users (
    id bigint NOT NULL,
    username text NOT NULL,
    username_key text,
    display_name text NOT NULL,
    bio text DEFAULT ''::text NOT NULL,
    avatar_url text,
    password_hash text,
    external_id text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    role smallint DEFAULT 0 NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
    deleted_at timestamp with time zone,
    email text,
    pending_email text,
    phone text,
    name_key text COLLATE pg_catalog."C",
    avatar_id bigint DEFAULT 0 NOT NULL,
    CONSTRAINT users_role_check CHECK (((role >= 0) AND (role <= 2)))
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.voucher_orders (
    id bigint NOT NULL,
    voucher_id bigint NOT NULL,
    user_id bigint NOT NULL,
    price bigint NOT NULL,
    entry_version bigint NOT NULL,
    created_at timestamp with time zone NOT NULL,
    redeemed_at timestamp with time zone
);
ALTER TABLE public.voucher_orders ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.voucher_orders_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.vouchers (
    id bigint NOT NULL,
    place_id bigint NOT NULL,
    name text NOT NULL,
    price bigint NOT NULL,
    face_value bigint NOT NULL,
    stock bigint,
    starts_at timestamp with time zone,
    ends_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    sold bigint DEFAULT 0 NOT NULL,
    CONSTRAINT vouchers_check CHECK ((sold <= stock)),
    CONSTRAINT vouchers_price_check CHECK ((price > 0))
);
ALTER TABLE public.vouchers ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.vouchers_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.word_list (
    id bigint NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    CONSTRAINT word_list_id_check CHECK ((id = 1))
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.accounts VALUES ('wallet', 1, 0, 0, false);
INSERT INTO public.accounts VALUES ('operator', 1, 60, 2, false);
INSERT INTO public.accounts VALUES ('wallet', 3, 70, 2, false);
INSERT INTO public.accounts VALUES ('operator', 2, 10, 1, false);
INSERT INTO public.accounts VALUES ('wallet', 2, 60, 3, false);
INSERT INTO public.accounts VALUES ('wallet', 4, 0, 0, true);
INSERT INTO public.act_tasks VALUES ('feed', 17, '\x5b7b2261223a322c2272223a313739383531353837313339313635392c2270223a347d5d', 1);
INSERT INTO public.act_tasks VALUES ('search', 18, '\x5b345d', 1);
INSERT INTO public.act_tasks VALUES ('hot', 19, '\x5b345d', 1);
INSERT INTO public.check_ins VALUES (2, 24322, 536870912);
INSERT INTO public.check_ins VALUES (2, 24323, 1);
INSERT INTO public.follow_counts VALUES (1, 0, 0, 0, 0, '1970-01-01 00:00:00+00');
INSERT INTO public.follow_counts VALUES (3, 0, 0, 0, 0, '1970-01-01 00:00:00+00');
INSERT INTO public.follow_counts VALUES (2, 0, 0, 1, 1, '2026-12-29 03:44:29.580437+00');
INSERT INTO public.follow_counts VALUES (4, 1, 1, 0, 0, '2026-12-29 03:44:29.580437+00');
INSERT INTO public.follows VALUES (4, 2, '2026-12-29 03:44:29.580437+00');
INSERT INTO public.hot_ranking VALUES (1, 1798515869620163);
INSERT INTO public.hot_scores VALUES (1, 20816757956976, 1798515869620163, 9223372036854775807);
INSERT INTO public.hot_scores VALUES (2, 20816456927076, 1798515869620163, 9223372036854775807);
INSERT INTO public.hot_scores VALUES (3, 20816155898031, 1798515869620163, 9223372036854775807);
INSERT INTO public.idempotency_keys VALUES (1, 'createPlace', 'place', '\x10b310670246ca19e2fdb7657f08c881020ceb292c10ffa3890c23192f7994fb', 1, '2026-12-30 03:44:29.471687+00');
INSERT INTO public.idempotency_keys VALUES (2, 'createPost', 'post', '\x8e0a1954a5f0ff006c1a1a6439d252f2b9914b0c98b70ca93350a6c3005227a2', 1, '2026-12-30 03:44:29.498735+00');
INSERT INTO public.idempotency_keys VALUES (1, 'createVoucher', 'voucher', '\xaebb90ec489d1397eb111dd9634455cf5c3fe76fbd21c9162c69eb14c9c77865', 1, '2026-12-30 03:44:29.511981+00');
INSERT INTO public.idempotency_keys VALUES (0, 'creditWallet', 'CRKSHTZPUBV4PAUJLEEFMZH22V', '\xed97d431b770b5d0a1c3fe31989b93c56a8c6079aa2cdd520507503dd9b2f935', 1, NULL);
INSERT INTO public.idempotency_keys VALUES (0, 'creditWallet', 'CLWYEU4MT2QMQDJCBCD4PNZY2U', '\x3fded9357a84e822485049080313e83aed5215421ca069f3c1867c4c4e77a35c', 1, NULL);
INSERT INTO public.idempotency_keys VALUES (1, 'redeemVoucherOrder', 'redeem', '\x038966de9f6b9a901b20b4c6ca8b2a46009feebe031babc842d43690c0bc222b', 2, '2026-12-30 03:44:29.564993+00');
INSERT INTO public.images OVERRIDING SYSTEM VALUE VALUES (1, 2, '5qd6whyjvzb3y5rcukoby5yayh.png', '5qd6whyjvzb3y5rcukoby5yayh-small.png', 'image/png', 8, 8, NULL);
INSERT INTO public.images OVERRIDING SYSTEM VALUE VALUES (2, 2, 'oraf6uf5w4jrlbx7i2s2nhacap.png', 'oraf6uf5w4jrlbx7i2s2nhacap-small.png', 'image/png', 40, 30, NULL);
INSERT INTO public.installation VALUES (true, '\x7b461b6de0b832b4fd6b6499742065067dab961e8cc8827fbb777065594e7518', '9a12e187', 1798515868276, 'a0d3d19ec5cea3d1f69d8352646172979a16fd74', 'CNY', '1798515867.557027 16392');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (1, 1, 'outside', 0, 1, 'CREDIT', -100, NULL, NULL, '2026-12-29 03:44:29.531957+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (2, 1, 'wallet', 2, 1, 'CREDIT', 100, 100, NULL, '2026-12-29 03:44:29.53226+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (3, 2, 'wallet', 2, 2, 'VOUCHER_BOUGHT', -30, 70, NULL, '2026-12-29 03:44:29.538236+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (4, 2, 'operator', 1, 1, 'VOUCHER_BOUGHT', 30, 30, NULL, '2026-12-29 03:44:29.538426+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (5, 3, 'outside', 0, 3, 'CREDIT', -100, NULL, NULL, '2026-12-29 03:44:29.549783+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (6, 3, 'wallet', 3, 1, 'CREDIT', 100, 100, NULL, '2026-12-29 03:44:29.549841+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (7, 4, 'wallet', 3, 2, 'VOUCHER_BOUGHT', -30, 70, NULL, '2026-12-29 03:44:29.552716+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (8, 4, 'operator', 1, 2, 'VOUCHER_BOUGHT', 30, 60, NULL, '2026-12-29 03:44:29.552743+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (9, 5, 'wallet', 2, 3, 'VOUCHER_BOUGHT', -10, 60, NULL, '2026-12-29 03:44:29.562309+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (10, 5, 'operator', 2, 1, 'VOUCHER_BOUGHT', 10, 10, NULL, '2026-12-29 03:44:29.562336+00');
INSERT INTO public.like_subjects VALUES (1, 'post', 2, 2, 2, '2026-12-29 03:44:29.555372+00', false);
INSERT INTO public.like_subjects VALUES (2, 'post', 3, 1, 1, '2026-12-29 03:44:29.573704+00', false);
INSERT INTO public.like_subjects VALUES (3, 'post', 4, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (4, 'post', 2, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.likes VALUES (1, 2, '2026-12-29 03:44:29.544394+00');
INSERT INTO public.likes VALUES (1, 3, '2026-12-29 03:44:29.555372+00');
INSERT INTO public.likes VALUES (2, 4, '2026-12-29 03:44:29.573704+00');
INSERT INTO public.likes_received VALUES (1, 0, 0);
INSERT INTO public.likes_received VALUES (4, 0, 0);
INSERT INTO public.likes_received VALUES (2, 2, 2);
INSERT INTO public.likes_received VALUES (3, 1, 1);
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (1, 'SET_ROLE', 0, 1, 0, 'ADMIN', '2026-12-29 03:44:29.455161+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (1, 2, 'LIKE', 'post-likes', 1, 1798515869544393, 1798515869555372, 1, '{3}', 0, false, '2026-12-29 03:44:29.584031+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (2, 3, 'LIKE', 'post-likes', 2, 1798515869573703, 1798515869573704, 1, '{4}', 0, false, '2026-12-29 03:44:29.584032+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (3, 2, 'FOLLOW', 'followers', 2, 1798515869580436, 1798515869580437, 1, '{4}', 0, false, '2026-12-29 03:44:29.84775+00');
INSERT INTO public.place_lists VALUES ('c1f026582fe6e8cb620d0c85', 1);
INSERT INTO public.place_lists VALUES ('', 2);
INSERT INTO public.place_lists VALUES ('37290d74ac4d186e3a8e5785', 1);
INSERT INTO public.places OVERRIDING SYSTEM VALUE VALUES (1, '老王火锅', 'food', '1 Main St', 31.23, 121.47, '老王火锅', 'c1f026582fe6e8cb620d0c85', '{火,火锅,王,王火,老,老王,锅,""}', -284403748, 464650663, 330320755);
INSERT INTO public.places OVERRIDING SYSTEM VALUE VALUES (2, 'Café Nord', 'coffee', '', 31.24, 121.48, 'cafe nord', '37290d74ac4d186e3a8e5785', '{a,af,c,ca,d,e,f,fe,n,no,o,or,r,rd,""}', -284454730, 464551844, 330415832);
INSERT INTO public.posts VALUES (1, 2, 'Café', '今晚吃火锅吧, Redis缓存', '2026-12-29 03:44:29.499514+00', NULL, NULL, NULL, NULL, '{2}', 1, 1, NULL);
INSERT INTO public.posts VALUES (2, 3, NULL, 'hot pot', '2026-12-29 03:44:29.507772+00', NULL, NULL, NULL, NULL, '{}', 0, 1, NULL);
INSERT INTO public.posts VALUES (3, 4, NULL, 'leaving soon', '2026-12-29 03:44:29.589908+00', NULL, NULL, NULL, NULL, '{}', 0, 1, NULL);
INSERT INTO public.posts VALUES (4, 2, NULL, '火锅 queued', '2026-12-29 03:44:31.391659+00', NULL, NULL, NULL, NULL, '{}', 0, 1, NULL);
INSERT INTO public.renao_migrations VALUES (1, 0, true, '2026-12-29 03:44:27.680457');
INSERT INTO public.renao_migrations VALUES (2, 1, true, '2026-12-29 03:44:27.688307');
INSERT INTO public.renao_migrations VALUES (3, 2, true, '2026-12-29 03:44:27.701602');
INSERT INTO public.renao_migrations VALUES (4, 3, true, '2026-12-29 03:44:27.720096');
INSERT INTO public.renao_migrations VALUES (5, 4, true, '2026-12-29 03:44:27.731673');
INSERT INTO public.renao_migrations VALUES (6, 5, true, '2026-12-29 03:44:27.75103');
INSERT INTO public.renao_migrations VALUES (7, 6, true, '2026-12-29 03:44:27.762876');
INSERT INTO public.renao_migrations VALUES (8, 7, true, '2026-12-29 03:44:27.780885');
INSERT INTO public.renao_migrations VALUES (9, 8, true, '2026-12-29 03:44:27.798608');
INSERT INTO public.renao_migrations VALUES (10, 9, true, '2026-12-29 03:44:27.8049');
INSERT INTO public.renao_migrations VALUES (11, 10, true, '2026-12-29 03:44:27.827985');
INSERT INTO public.renao_migrations VALUES (12, 11, true, '2026-12-29 03:44:27.839936');
INSERT INTO public.renao_migrations VALUES (13, 12, true, '2026-12-29 03:44:27.855444');
INSERT INTO public.renao_migrations VALUES (14, 13, true, '2026-12-29 03:44:27.872848');
INSERT INTO public.renao_migrations VALUES (15, 14, true, '2026-12-29 03:44:27.896577');
INSERT INTO public.renao_migrations VALUES (16, 15, true, '2026-12-29 03:44:27.910147');
INSERT INTO public.renao_migrations VALUES (17, 16, true, '2026-12-29 03:44:27.929931');
INSERT INTO public.renao_migrations VALUES (18, 17, true, '2026-12-29 03:44:27.940684');
INSERT INTO public.renao_migrations VALUES (19, 18, true, '2026-12-29 03:44:27.951793');
INSERT INTO public.renao_migrations VALUES (20, 19, true, '2026-12-29 03:44:27.963041');
INSERT INTO public.renao_migrations VALUES (21, 20, true, '2026-12-29 03:44:27.970712');
INSERT INTO public.renao_migrations VALUES (22, 21, true, '2026-12-29 03:44:27.989774');
INSERT INTO public.renao_migrations VALUES (23, 22, true, '2026-12-29 03:44:28.004512');
INSERT INTO public.renao_migrations VALUES (24, 23, true, '2026-12-29 03:44:28.00856');
INSERT INTO public.river_job VALUES (1, 'completed', 1, 8, '2026-12-29 03:44:28.58721+00', '2026-12-29 03:44:28.400448+00', '2026-12-29 03:44:28.592799+00', '2026-12-29 03:44:28.400448+00', 1, '{"to": "alice@example.com", "message": "activation", "user_id": 1}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'account.send', '{}', 'outward', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'completed', 1, 8, '2026-12-29 03:44:28.849702+00', '2026-12-29 03:44:28.663798+00', '2026-12-29 03:44:28.85315+00', '2026-12-29 03:44:28.663798+00', 1, '{"to": "+8613800138000", "nonce": "WZGQYWJ2K3NRWQAQZ6KOI6OE45", "message": "code"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'account.send', '{}', 'outward', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'completed', 1, 8, '2026-12-29 03:44:29.10243+00', '2026-12-29 03:44:29.008017+00', '2026-12-29 03:44:29.106333+00', '2026-12-29 03:44:29.008017+00', 1, '{"to": "carol@example.com", "message": "activation", "user_id": 3}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'account.send', '{}', 'outward', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.44961+00', '2026-12-29 03:44:29.665406+00', '2026-12-29 03:44:29.44961+00', 1, '{"keys": ["9a12e187:user:1"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.466013+00', '2026-12-29 03:44:29.665547+00', '2026-12-29 03:44:29.466013+00', 1, '{"keys": ["9a12e187:user:2"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (6, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.471687+00', '2026-12-29 03:44:29.665541+00', '2026-12-29 03:44:29.471687+00', 1, '{"keys": ["9a12e187:place-list:", "9a12e187:place-list:c1f026582fe6e8cb620d0c85"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (7, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.471687+00', '2026-12-29 03:44:29.665537+00', '2026-12-29 03:44:29.471687+00', 1, '{"keys": ["9a12e187:place:1"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (8, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.489217+00', '2026-12-29 03:44:29.665533+00', '2026-12-29 03:44:29.489217+00', 1, '{"keys": ["9a12e187:place-list:", "9a12e187:place-list:37290d74ac4d186e3a8e5785"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (9, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.489217+00', '2026-12-29 03:44:29.665448+00', '2026-12-29 03:44:29.489217+00', 1, '{"keys": ["9a12e187:place:2"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (10, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.535451+00', '2026-12-29 03:44:29.665496+00', '2026-12-29 03:44:29.535451+00', 1, '{"changes": "buyers 1 0 1 1||2 |1:2\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (11, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.542051+00', '2026-12-29 03:44:29.665491+00', '2026-12-29 03:44:29.542051+00', 1, '{"changes": "likers 1 0 1 1||2 |1:\nreceived 2 0 1 1|||1:\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (12, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.551749+00', '2026-12-29 03:44:29.665484+00', '2026-12-29 03:44:29.551749+00', 1, '{"changes": "buyers 1 1 2 2||3 |2:2\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (13, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.55507+00', '2026-12-29 03:44:29.665478+00', '2026-12-29 03:44:29.55507+00', 1, '{"changes": "likers 1 1 2 2||3 |2:\nreceived 2 1 2 2|||2:\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (14, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.561329+00', '2026-12-29 03:44:29.665472+00', '2026-12-29 03:44:29.561329+00', 1, '{"changes": "buyers 2 0 1 1||2 |1:\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (15, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.571888+00', '2026-12-29 03:44:29.665466+00', '2026-12-29 03:44:29.571888+00', 1, '{"changes": "likers 2 0 1 1||4 |1:\nreceived 3 0 1 1|||1:\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (16, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.579503+00', '2026-12-29 03:44:29.665525+00', '2026-12-29 03:44:29.579503+00', 1, '{"changes": "following 4 0 1 1||1798515869580437 b2 |1:\nfollowers 2 0 1 1||1798515869580437 b4 |1:\n"}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (26, 'available', 0, 25, NULL, '2026-12-29 03:44:31.39532+00', NULL, '2026-12-29 03:44:31.39532+00', 1, '{"user_id": 4}', NULL, NULL, 'account.erase', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (27, 'available', 0, 25, NULL, '2026-12-29 03:44:31.39532+00', NULL, '2026-12-29 03:46:31.39532+00', 1, '{"user_id": 4}', NULL, NULL, 'account.erase', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (28, 'available', 0, 25, NULL, '2026-12-29 03:44:31.39532+00', NULL, '2026-12-29 03:44:31.39532+00', 1, '{"keys": ["9a12e187:user:4"]}', NULL, NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (29, 'available', 0, 25, NULL, '2026-12-29 03:44:31.39532+00', NULL, '2026-12-29 03:44:31.39532+00', 1, '{"keys": ["9a12e187:session:9b252f9ce36229b2c5acf4371ca3f3df27dc6ed13ceca387cd804ad286fa7308"]}', NULL, NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (17, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.599708+00', '2026-12-29 03:44:29.665419+00', '2026-12-29 03:44:29.599708+00', 1, '{"keys": ["9a12e187:check-ins:2"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (18, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.615963+00', '2026-12-29 03:44:29.665413+00', '2026-12-29 03:44:29.615963+00', 1, '{"keys": ["9a12e187:check-ins:2"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (19, 'completed', 1, 25, '2026-12-29 03:44:29.660772+00', '2026-12-29 03:44:29.61905+00', '2026-12-29 03:44:29.665243+00', '2026-12-29 03:44:29.61905+00', 1, '{"keys": ["9a12e187:hot:0"]}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (24, 'completed', 1, 1, '2026-12-29 03:44:31.307811+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.310838+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'image.purge', '{"periodic": true}', 'outward', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (20, 'completed', 1, 1, '2026-12-29 03:44:31.309714+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.312875+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'idempotency.purge', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (21, 'completed', 1, 1, '2026-12-29 03:44:31.309714+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.320659+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'mirror.reconcile', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (22, 'completed', 1, 1, '2026-12-29 03:44:31.309714+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.315054+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'session.purge', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (23, 'completed', 1, 1, '2026-12-29 03:44:31.309714+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.314983+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'user.key', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (25, 'completed', 1, 1, '2026-12-29 03:44:31.309714+00', '2026-12-29 03:44:31.255798+00', '2026-12-29 03:44:31.312923+00', '2026-12-29 03:44:31.25539+00', 1, '{}', '{vm_2026_12_29T03_44_28_290933}', NULL, 'hot.rescore', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-29 03:44:28.013498+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-29 03:44:28.020057+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-29 03:44:28.043011+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-29 03:44:28.045569+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-29 03:44:28.054363+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-29 03:44:28.082044+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-29 03:44:28.087489+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-29 03:44:28.10145+00');
INSERT INTO public.river_queue VALUES ('default', '2026-12-29 03:44:28.311952+00', '{}', NULL, '2026-12-29 03:44:28.311952+00');
INSERT INTO public.river_queue VALUES ('outward', '2026-12-29 03:44:28.315455+00', '{}', NULL, '2026-12-29 03:44:28.315455+00');
INSERT INTO public.search_posts VALUES (1, '{107770883077,227554019399,380404637091,415841475225,531228041714,607046491702,612212406324,642527018169,691412910547,723177199654,743024929234,802499774382,822343109458,859337415622,894242571325,914021206060,978346879435}', '\x5252525252525252528052525252525252', 1);
INSERT INTO public.search_posts VALUES (2, '{500986297577,547022575847}', '\x5f5f', 2);
INSERT INTO public.search_posts VALUES (3, '{319794792632,770204790476}', '\x5f5f', 3);
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (1, '\xc7ab07cc4fc348098de562fe5e4e4c89acc1d1af18bee8161dc1b6a4a7e66598', 1, '2026-12-29 03:44:28.404504+00', '2027-01-28 03:44:28.400448+00', '127.0.0.1', 'Go-http-client/1.1');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (2, '\xbf9515f1e1c82e345208e9b07de45cc72bd7dacd698facf7543f187bd79cf6d7', 2, '2026-12-29 03:44:28.905944+00', '2027-01-28 03:44:28.901986+00', '127.0.0.1', 'Go-http-client/1.1');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (3, '\x68c708fb60c4109e381441b51003f2b22869c14dbb94592baeebdf3bf21346da', 3, '2026-12-29 03:44:29.009073+00', '2027-01-28 03:44:29.008017+00', '127.0.0.1', 'Go-http-client/1.1');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (4, '\x9b252f9ce36229b2c5acf4371ca3f3df27dc6ed13ceca387cd804ad286fa7308', 4, '2026-12-29 03:44:29.012935+00', '1970-01-01 00:00:00+00', '', '');
INSERT INTO public.traffic_bits VALUES ('2026-11-30', 'users', 0, B'01111000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_bits VALUES ('2026-11-30', 'visitors', 3, B'00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_bits VALUES ('2026-12-01', 'users', 0, B'00110000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_bits VALUES ('2026-12-01', 'visitors', 3, B'00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_bits VALUES ('2026-12-02', 'users', 0, B'00101000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_bits VALUES ('2026-12-02', 'visitors', 3, B'00000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000010000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000');
INSERT INTO public.traffic_views VALUES ('2026-11-30', 2);
INSERT INTO public.traffic_views VALUES ('2026-12-01', 2);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (3, 'carol', 'carol', 'carol', '', NULL, '$argon2id$v=19$m=19456,t=2,p=1$natJvK5D2kDPNGHkgPFZHg$d7L77Hd6XpHJl4sSmRkMO+OquzplEznJ0oAyV4FfG7w', NULL, '2026-12-29 03:44:29.008115+00', 0, false, NULL, NULL, 'carol@example.com', NULL, '', 0);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (1, 'Alice', 'alice', 'Alice', '', NULL, '$argon2id$v=19$m=19456,t=2,p=1$4BIXJpuuxtnthT2eIxRbKg$5WHJ8EUaeRw7zENSDuNTXQFFT2/yVzC/YLeE5bMymmw', NULL, '2026-12-29 03:44:28.400698+00', 2, false, NULL, 'alice@example.com', NULL, NULL, '', 0);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (2, 'user_c4ljofbutw7q', 'user_c4ljofbutw7q', '李雷', '', NULL, NULL, NULL, '2026-12-29 03:44:28.904227+00', 0, false, NULL, NULL, NULL, '+8613800138000', '李雷', 1);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (4, '', NULL, '', '', NULL, NULL, NULL, '2026-12-29 03:44:29.012601+00', 0, false, '2026-12-29 03:44:31.395897+00', NULL, NULL, NULL, '', 0);
INSERT INTO public.voucher_orders OVERRIDING SYSTEM VALUE VALUES (1, 1, 2, 30, 2, '2026-12-29 03:44:29.535996+00', NULL);
INSERT INTO public.voucher_orders OVERRIDING SYSTEM VALUE VALUES (3, 2, 2, 10, 3, '2026-12-29 03:44:29.561515+00', NULL);
INSERT INTO public.voucher_orders OVERRIDING SYSTEM VALUE VALUES (2, 1, 3, 30, 2, '2026-12-29 03:44:29.551905+00', '2026-12-29 03:44:29.565948+00');
INSERT INTO public.vouchers OVERRIDING SYSTEM VALUE VALUES (1, 1, 'Flash', 30, 50, 2, '2026-01-01 00:00:00+00', NULL, '2026-12-29 03:44:29.512957+00', 2);
INSERT INTO public.vouchers OVERRIDING SYSTEM VALUE VALUES (2, 1, 'voucher', 10, 20, NULL, NULL, NULL, '2026-12-29 03:44:29.522163+00', 1);
INSERT INTO public.word_list VALUES (1, 0, 0);
SELECT pg_catalog.setval('public.act_task_ids', 19, true);
SELECT pg_catalog.setval('public.conversation_ids', 1, false);
SELECT pg_catalog.setval('public.images_id_seq', 2, true);
SELECT pg_catalog.setval('public.ledger_entries_id_seq', 10, true);
SELECT pg_catalog.setval('public.ledger_postings', 5, true);
SELECT pg_catalog.setval('public.messages_id_seq', 1, false);
SELECT pg_catalog.setval('public.moderation_log_id_seq', 1, true);
SELECT pg_catalog.setval('public.notifications_id_seq', 3, true);
SELECT pg_catalog.setval('public.places_id_seq', 2, true);
SELECT pg_catalog.setval('public.red_packet_claims_id_seq', 1, false);
SELECT pg_catalog.setval('public.red_packets_id_seq', 1, false);
SELECT pg_catalog.setval('public.renao_migrations_id_seq', 24, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 29, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.search_changes', 3, true);
SELECT pg_catalog.setval('public.sensitive_words_id_seq', 1, false);
SELECT pg_catalog.setval('public.sessions_id_seq', 4, true);
SELECT pg_catalog.setval('public.subject_ids', 4, true);
SELECT pg_catalog.setval('public.users_id_seq', 4, true);
SELECT pg_catalog.setval('public.voucher_orders_id_seq', 3, true);
SELECT pg_catalog.setval('public.vouchers_id_seq', 2, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (kind, owner_id);
ALTER TABLE ONLY public.act_tasks
    ADD CONSTRAINT act_tasks_pkey PRIMARY KEY (consumer, id);
ALTER TABLE ONLY public.block_counts
    ADD CONSTRAINT block_counts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.blocks
    ADD CONSTRAINT blocks_pkey PRIMARY KEY (user_id, other_id);
ALTER TABLE ONLY public.bookmark_subjects
    ADD CONSTRAINT bookmark_subjects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.bookmarks
    ADD CONSTRAINT bookmarks_pkey PRIMARY KEY (subject_id, user_id);
ALTER TABLE ONLY public.check_ins
    ADD CONSTRAINT check_ins_pkey PRIMARY KEY (user_id, month);
ALTER TABLE ONLY public.comment_counts
    ADD CONSTRAINT comment_counts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_pkey PRIMARY KEY (user_id, id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_user_id_other_id_key UNIQUE (user_id, other_id);
ALTER TABLE ONLY public.follow_counts
    ADD CONSTRAINT follow_counts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.follows
    ADD CONSTRAINT follows_pkey PRIMARY KEY (follower_id, followee_id);
ALTER TABLE ONLY public.hot_ranking
    ADD CONSTRAINT hot_ranking_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.hot_scores
    ADD CONSTRAINT hot_scores_pkey PRIMARY KEY (post_id, until);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller_id, mutation, key);
ALTER TABLE ONLY public.images
    ADD CONSTRAINT images_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.installation
    ADD CONSTRAINT installation_pkey PRIMARY KEY (singleton);
ALTER TABLE ONLY public.ledger_entries
    ADD CONSTRAINT ledger_entries_pkey PRIMARY KEY (account_kind, owner_id, version);
ALTER TABLE ONLY public.like_subjects
    ADD CONSTRAINT like_subjects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.likes
    ADD CONSTRAINT likes_pkey PRIMARY KEY (subject_id, user_id);
ALTER TABLE ONLY public.likes_received
    ADD CONSTRAINT likes_received_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.mailboxes
    ADD CONSTRAINT mailboxes_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.message_copies
    ADD CONSTRAINT message_copies_pkey PRIMARY KEY (user_id, message_id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.moderation_log
    ADD CONSTRAINT moderation_log_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.notifications
    ADD CONSTRAINT notifications_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.place_lists
    ADD CONSTRAINT place_lists_pkey PRIMARY KEY (category_key);
ALTER TABLE ONLY public.places
    ADD CONSTRAINT places_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.post_follow_subjects
    ADD CONSTRAINT post_follow_subjects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.post_follows
    ADD CONSTRAINT post_follows_pkey PRIMARY KEY (subject_id, user_id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.red_packet_claims
    ADD CONSTRAINT red_packet_claims_pkey PRIMARY KEY (packet_id, user_id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_post_id_key UNIQUE (post_id);
ALTER TABLE ONLY public.renao_migrations
    ADD CONSTRAINT renao_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_job
    ADD CONSTRAINT river_job_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_leader
    ADD CONSTRAINT river_leader_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.river_migration
    ADD CONSTRAINT river_migration_pkey1 PRIMARY KEY (line, version);
ALTER TABLE ONLY public.river_notification
    ADD CONSTRAINT river_notification_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.river_queue
    ADD CONSTRAINT river_queue_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.search_posts
    ADD CONSTRAINT search_posts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sensitive_words
    ADD CONSTRAINT sensitive_words_key_key UNIQUE (key);
ALTER TABLE ONLY public.sensitive_words
    ADD CONSTRAINT sensitive_words_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.traffic_bits
    ADD CONSTRAINT traffic_bits_pkey PRIMARY KEY (day, bitmap, chunk);
ALTER TABLE ONLY public.traffic_views
    ADD CONSTRAINT traffic_views_pkey PRIMARY KEY (day);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_external_id_key UNIQUE (external_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_username_key_key UNIQUE (username_key);
ALTER TABLE ONLY public.voucher_orders
    ADD CONSTRAINT voucher_orders_id_key UNIQUE (id);
ALTER TABLE ONLY public.voucher_orders
    ADD CONSTRAINT voucher_orders_pkey PRIMARY KEY (voucher_id, user_id);
ALTER TABLE ONLY public.vouchers
    ADD CONSTRAINT vouchers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.word_list
    ADD CONSTRAINT word_list_pkey PRIMARY KEY (id);
CREATE INDEX blocks_by_time ON public.blocks USING btree (user_id, blocked_at, other_id) WHERE (blocked_at > '-infinity'::timestamp with time zone);
CREATE INDEX bookmarks_by_user ON public.bookmarks USING btree (user_id, bookmarked_at, subject_id) WHERE (bookmarked_at > '-infinity'::timestamp with time zone);
CREATE INDEX comments_by_place ON public.comments USING btree (under_id, created_at, id) WHERE listed;
CREATE INDEX comments_of_answered ON public.comments USING btree (answers_id, created_at) WHERE ((answers_id > 0) AND (NOT deleted));
CREATE INDEX comments_of_author ON public.comments USING btree (author_id, post_id, created_at) WHERE ((author_id > 0) AND (NOT deleted));
CREATE INDEX comments_of_post ON public.comments USING btree (post_id, created_at) WHERE (NOT deleted);
CREATE INDEX conversations_by_message ON public.conversations USING btree (user_id, last_message_id) WHERE (last_message_id > 0);
CREATE INDEX follows_by_followee ON public.follows USING btree (followee_id, followed_at, follower_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX follows_by_follower ON public.follows USING btree (follower_id, followed_at, followee_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX hot_scores_by_end ON public.hot_scores USING btree (until) WHERE (until < '9223372036854775807'::bigint);
CREATE INDEX hot_scores_by_score ON public.hot_scores USING btree (score, post_id) INCLUDE (since, until) WHERE (score >= 0);
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX images_by_expiry ON public.images USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX images_of_owner ON public.images USING btree (owner_id, expires_at);
CREATE INDEX like_subjects_by_count ON public.like_subjects USING btree (kind, count, id) WHERE (NOT retired);
CREATE INDEX likes_by_subject ON public.likes USING btree (subject_id, liked_at, user_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX likes_by_user ON public.likes USING btree (user_id, liked_at, subject_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX message_copies_of_conversation ON public.message_copies USING btree (conversation_id, user_id, message_id) WHERE (conversation_id > 0);
CREATE INDEX messages_of_sender ON public.messages USING btree (sender_id) WHERE (body <> ''::text);
CREATE INDEX notifications_by_time ON public.notifications USING btree (user_id, kind, updated_at, id) WHERE (updated_at > '-infinity'::timestamp with time zone);
CREATE INDEX notifications_of_subject ON public.notifications USING btree (subject_id, source, user_id, until);
CREATE UNIQUE INDEX notifications_unread ON public.notifications USING btree (user_id, kind, source, subject_id) WHERE (NOT is_read);
CREATE INDEX places_by_category ON public.places USING btree (category_key, id) WHERE (category_key > ''::text);
CREATE INDEX places_on_map ON public.places USING gist (point(longitude, latitude));
CREATE INDEX places_with_gram ON public.places USING gin (grams) WITH (fastupdate=off);
CREATE INDEX post_follows_by_subject ON public.post_follows USING btree (subject_id, followed_at, user_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX post_follows_by_user ON public.post_follows USING btree (user_id, followed_at, subject_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX posts_by_author ON public.posts USING btree (author_id, created_at, id) WHERE (deleted_at IS NULL);
CREATE INDEX posts_by_feature ON public.posts USING btree (featured_at, id) WHERE (featured_at IS NOT NULL);
CREATE INDEX posts_by_pin ON public.posts USING btree (pinned_at, id) WHERE (pinned_at IS NOT NULL);
CREATE INDEX posts_by_place ON public.posts USING btree (place_id, created_at, id) WHERE ((place_id > 0) AND (deleted_at IS NULL));
CREATE INDEX posts_by_time ON public.posts USING btree (created_at, id) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX posts_with_external_id ON public.posts USING btree (external_id) WHERE (external_id IS NOT NULL);
CREATE UNIQUE INDEX red_packet_claims_by_position ON public.red_packet_claims USING btree (packet_id, "position") WHERE ("position" > 0);
CREATE INDEX red_packets_of_sender ON public.red_packets USING btree (sender_id);
CREATE INDEX red_packets_open_by_expiry ON public.red_packets USING btree (expires_at) WHERE (status = 'OPEN'::text);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX search_posts_by_change ON public.search_posts USING btree (change);
CREATE INDEX search_posts_with_term ON public.search_posts USING gin (terms);
CREATE INDEX sessions_by_expiry ON public.sessions USING btree (expires_at);
CREATE INDEX sessions_of_user ON public.sessions USING btree (user_id);
CREATE INDEX users_by_name ON public.users USING btree (name_key, id) WHERE (name_key > ''::text);
CREATE INDEX users_by_username ON public.users USING btree (username_key COLLATE "C", id) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX users_with_email ON public.users USING btree (email) WHERE (email IS NOT NULL);
CREATE UNIQUE INDEX users_with_phone ON public.users USING btree (phone) WHERE (phone IS NOT NULL);
CREATE INDEX users_without_name_key ON public.users USING btree (id) WHERE (name_key IS NULL);
CREATE INDEX voucher_orders_of_user ON public.voucher_orders USING btree (user_id, entry_version) WHERE (entry_version > 0);
CREATE INDEX vouchers_by_place ON public.vouchers USING btree (place_id, id) WHERE (place_id > 0);
CREATE TRIGGER ledger_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE ONLY public.block_counts
    ADD CONSTRAINT block_counts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.check_ins
    ADD CONSTRAINT check_ins_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.comments
    ADD CONSTRAINT comments_post_id_fkey FOREIGN KEY (post_id) REFERENCES public.posts(id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_other_id_fkey FOREIGN KEY (other_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.conversations
    ADD CONSTRAINT conversations_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.follow_counts
    ADD CONSTRAINT follow_counts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.images
    ADD CONSTRAINT images_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.like_subjects
    ADD CONSTRAINT like_subjects_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.likes_received
    ADD CONSTRAINT likes_received_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.mailboxes
    ADD CONSTRAINT mailboxes_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.message_copies
    ADD CONSTRAINT message_copies_message_id_fkey FOREIGN KEY (message_id) REFERENCES public.messages(id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_recipient_id_fkey FOREIGN KEY (recipient_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_sender_id_fkey FOREIGN KEY (sender_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_post_id_fkey FOREIGN KEY (post_id) REFERENCES public.posts(id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_sender_id_fkey FOREIGN KEY (sender_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.vouchers
    ADD CONSTRAINT vouchers_place_id_fkey FOREIGN KEY (place_id) REFERENCES public.places(id);
