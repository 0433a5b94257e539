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
    CONSTRAINT accounts_balance_check CHECK ((balance >= 0))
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
CREATE TABLE public.idempotency_keys (
    caller_id bigint NOT NULL,
    mutation text NOT NULL,
    key text NOT NULL,
    input_hash bytea NOT NULL,
    result bigint DEFAULT 0 NOT NULL,
    expires_at timestamp with time zone
);
CREATE TABLE public.installation (
    singleton boolean DEFAULT true NOT NULL,
    id_key bytea NOT NULL,
    redis_prefix text NOT NULL,
    cache_epoch bigint DEFAULT 1 NOT NULL,
    redis_id text DEFAULT ''::text NOT NULL,
    currency text,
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
CREATE SEQUENCE public.subject_ids
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE public.posts (
    id bigint DEFAULT nextval('public.subject_ids'::regclass) NOT NULL,
    author_id bigint NOT NULL,
    title text,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    edited_at timestamp with time zone,
    deleted_at timestamp with time zone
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
CREATE TABLE public.sessions (
    id bigint NOT NULL,
    token_hash bytea NOT NULL,
    user_id bigint NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
ALTER TABLE public.sessions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.sessions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.users (
    id bigint NOT NULL,
    username text NOT NULL,
    username_key text NOT NULL,
    display_name text NOT NULL,
    bio text DEFAULT ''::text NOT NULL,
    avatar_url text,
    password_hash text,
    external_id text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);
ALTER TABLE public.users ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.accounts VALUES ('wallet', 2, 118, 2);
INSERT INTO public.accounts VALUES ('escrow', 1, 0, 3);
INSERT INTO public.accounts VALUES ('escrow', 3, 254, 2);
INSERT INTO public.accounts VALUES ('wallet', 3, 58, 2);
INSERT INTO public.accounts VALUES ('escrow', 2, 0, 3);
INSERT INTO public.accounts VALUES ('wallet', 1, 520, 6);
INSERT INTO public.follow_counts VALUES (1, 1, 1, 2, 2, '2026-12-25 22:07:14.195076+00');
INSERT INTO public.follow_counts VALUES (2, 1, 1, 1, 3, '2026-12-25 22:07:14.199088+00');
INSERT INTO public.follow_counts VALUES (3, 1, 3, 0, 0, '2026-12-25 22:07:14.199088+00');
INSERT INTO public.follows VALUES (1, 2, '2026-12-25 22:07:14.175634+00');
INSERT INTO public.follows VALUES (2, 1, '2026-12-25 22:07:14.186964+00');
INSERT INTO public.follows VALUES (3, 1, '2026-12-25 22:07:14.195076+00');
INSERT INTO public.idempotency_keys VALUES (0, 'debitWallet', 'out', '\x7c99f4681ec483d300376ca684e0d3cd5fbf33904ce00d64082c60d3ff5434f5', 2, NULL);
INSERT INTO public.idempotency_keys VALUES (1, 'createPost', 'p', '\x70275afd7bd394d1bf43944cec6ee69db349e904d62e009472b464a080be71dc', 1, '2026-12-26 22:07:14.095665+00');
INSERT INTO public.idempotency_keys VALUES (1, 'sendRedPacket', 'b', '\x8b85443a61eb90c2b745ac73c7ea40a47c0523359041849563581581c4888d87', 2, NULL);
INSERT INTO public.idempotency_keys VALUES (1, 'sendRedPacket', 'c', '\x9ebea89053034cf1c41cf366e813ba5d2bcde23123ab9f41e63f5b3f07134dd9', 3, NULL);
INSERT INTO public.idempotency_keys VALUES (0, 'creditWallet', 'top-up', '\x53a6d1910f02d52ee0fa7b82822a93c408b2f85dc0c9220ac37d75eb6f6c4695', 1, NULL);
INSERT INTO public.idempotency_keys VALUES (1, 'sendRedPacket', 'a', '\xa226389c065184bd49d130d50601f23341b0cb26a541f1b8e2540c433107f726', 1, NULL);
INSERT INTO public.installation VALUES (true, '\xaec720438a28a16b4252c1fa2255b8cedfb70da35caca4375c7ff0c2c88f5f1a', '9c93477e', 1798236430192, 'ef40974799f558f1abe8d66ce0ea9b4d9d981993', 'CNY');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (1, 1, 'outside', 0, 1, 'CREDIT', -1000, NULL, NULL, '2026-12-25 22:07:14.078158+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (2, 1, 'wallet', 1, 1, 'CREDIT', 1000, 1000, NULL, '2026-12-25 22:07:14.078401+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (3, 2, 'outside', 0, 2, 'DEBIT', 50, NULL, NULL, '2026-12-25 22:07:14.085014+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (4, 2, 'wallet', 1, 2, 'DEBIT', -50, 950, NULL, '2026-12-25 22:07:14.085043+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (5, 3, 'escrow', 1, 1, 'RED_PACKET_SENT', 100, 100, 1, '2026-12-25 22:07:14.250693+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (6, 3, 'wallet', 1, 3, 'RED_PACKET_SENT', -100, 850, 1, '2026-12-25 22:07:14.250729+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (7, 4, 'escrow', 2, 1, 'RED_PACKET_SENT', 90, 90, 2, '2026-12-25 22:07:14.277785+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (8, 4, 'wallet', 1, 4, 'RED_PACKET_SENT', -90, 760, 2, '2026-12-25 22:07:14.277814+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (9, 5, 'escrow', 3, 1, 'RED_PACKET_SENT', 300, 300, 3, '2026-12-25 22:07:14.304466+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (10, 5, 'wallet', 1, 5, 'RED_PACKET_SENT', -300, 460, 3, '2026-12-25 22:07:14.304522+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (11, 6, 'wallet', 2, 1, 'RED_PACKET_CLAIMED', 30, 30, 2, '2026-12-25 22:07:14.320371+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (12, 6, 'escrow', 2, 2, 'RED_PACKET_CLAIMED', -30, 60, 2, '2026-12-25 22:07:14.320394+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (13, 7, 'wallet', 2, 2, 'RED_PACKET_CLAIMED', 88, 118, 1, '2026-12-25 22:07:14.329638+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (14, 7, 'escrow', 1, 2, 'RED_PACKET_CLAIMED', -88, 12, 1, '2026-12-25 22:07:14.32966+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (15, 8, 'wallet', 3, 1, 'RED_PACKET_CLAIMED', 12, 12, 1, '2026-12-25 22:07:14.340713+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (16, 8, 'escrow', 1, 3, 'RED_PACKET_CLAIMED', -12, 0, 1, '2026-12-25 22:07:14.340739+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (17, 9, 'wallet', 3, 2, 'RED_PACKET_CLAIMED', 46, 58, 3, '2026-12-25 22:07:14.357047+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (18, 9, 'escrow', 3, 2, 'RED_PACKET_CLAIMED', -46, 254, 3, '2026-12-25 22:07:14.35707+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (19, 10, 'escrow', 2, 3, 'RED_PACKET_REFUNDED', -60, 0, 2, '2026-12-25 22:07:15.503162+00');
INSERT INTO public.ledger_entries OVERRIDING SYSTEM VALUE VALUES (20, 10, 'wallet', 1, 6, 'RED_PACKET_REFUNDED', 60, 520, 2, '2026-12-25 22:07:15.503185+00');
INSERT INTO public.like_subjects VALUES (1, 'post', 1, 2, 2, '2026-12-25 22:07:14.150612+00', false);
INSERT INTO public.like_subjects VALUES (2, 'post', 2, 1, 1, '2026-12-25 22:07:14.156895+00', false);
INSERT INTO public.like_subjects VALUES (3, 'post', 1, 0, 2, '2026-12-25 22:07:14.160966+00', true);
INSERT INTO public.likes VALUES (1, 2, '2026-12-25 22:07:14.142474+00');
INSERT INTO public.likes VALUES (1, 3, '2026-12-25 22:07:14.150612+00');
INSERT INTO public.likes VALUES (2, 1, '2026-12-25 22:07:14.156895+00');
INSERT INTO public.likes_received VALUES (3, 0, 0);
INSERT INTO public.likes_received VALUES (2, 1, 1);
INSERT INTO public.likes_received VALUES (1, 2, 4);
INSERT INTO public.posts VALUES (2, 2, NULL, '今晚吃火锅吧', '2026-12-25 22:07:14.121052+00', NULL, NULL);
INSERT INTO public.posts VALUES (1, 1, 'First', 'one, edited', '2026-12-25 22:07:14.097399+00', '2026-12-25 22:07:14.132243+00', NULL);
INSERT INTO public.posts VALUES (3, 1, NULL, '', '2026-12-25 22:07:14.125977+00', NULL, '2026-12-25 22:07:14.235724+00');
INSERT INTO public.red_packet_claims OVERRIDING SYSTEM VALUE VALUES (1, 2, 2, 1, 30, 1, '2026-12-25 22:07:14.318582+00');
INSERT INTO public.red_packet_claims OVERRIDING SYSTEM VALUE VALUES (2, 1, 2, 1, 88, 2, '2026-12-25 22:07:14.328529+00');
INSERT INTO public.red_packet_claims OVERRIDING SYSTEM VALUE VALUES (3, 1, 3, 2, 12, 1, '2026-12-25 22:07:14.339123+00');
INSERT INTO public.red_packet_claims OVERRIDING SYSTEM VALUE VALUES (4, 3, 3, 1, 46, 2, '2026-12-25 22:07:14.352066+00');
INSERT INTO public.red_packets OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, '恭喜发财', 'LUCKY', 'ANYONE', 100, 2, '\x3674d5f06c737b89dd0b7c1a17a6ba6407d3dc8403f64de118989f1fc606c491', 3, '2026-12-25 22:07:14.246854+00', '2026-12-26 22:07:14.246854+00', 'EMPTY', 2, 2, 100, 0, 2, 88);
INSERT INTO public.red_packets OVERRIDING SYSTEM VALUE VALUES (3, 1, NULL, '', 'LUCKY', 'FOLLOWERS', 300, 5, '\x1c0c440fa7fb5d62ff2ef2805ae13f5e625d84905c5e2bbd90d3a13e14a6f62d', 5, '2026-12-25 22:07:14.300352+00', '2026-12-26 22:07:14.300352+00', 'OPEN', 1, 1, 46, 0, 3, 46);
INSERT INTO public.red_packets OVERRIDING SYSTEM VALUE VALUES (2, 1, NULL, '', 'EQUAL', 'ANYONE', 90, 3, NULL, 4, '2026-12-25 22:07:14.271671+00', '2026-12-25 22:07:15.271671+00', 'EXPIRED', 2, 1, 30, 60, 2, 30);
INSERT INTO public.renao_migrations VALUES (1, 0, true, '2026-12-25 22:07:09.936465');
INSERT INTO public.renao_migrations VALUES (2, 1, true, '2026-12-25 22:07:09.945999');
INSERT INTO public.renao_migrations VALUES (3, 2, true, '2026-12-25 22:07:09.955813');
INSERT INTO public.renao_migrations VALUES (4, 3, true, '2026-12-25 22:07:09.966811');
INSERT INTO public.renao_migrations VALUES (5, 4, true, '2026-12-25 22:07:09.975585');
INSERT INTO public.renao_migrations VALUES (6, 5, true, '2026-12-25 22:07:09.988407');
INSERT INTO public.renao_migrations VALUES (7, 6, true, '2026-12-25 22:07:09.999964');
INSERT INTO public.renao_migrations VALUES (8, 7, true, '2026-12-25 22:07:10.017841');
INSERT INTO public.river_job VALUES (1, 'completed', 1, 1, '2026-12-25 22:07:10.418721+00', '2026-12-25 22:07:10.410388+00', '2026-12-25 22:07:10.432802+00', '2026-12-25 22:07:10.409926+00', 1, '{}', '{node}', NULL, 'idempotency.purge', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (2, 'completed', 1, 1, '2026-12-25 22:07:10.418721+00', '2026-12-25 22:07:10.410388+00', '2026-12-25 22:07:10.430026+00', '2026-12-25 22:07:10.409926+00', 1, '{}', '{node}', NULL, 'mirror.reconcile', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (3, 'completed', 1, 1, '2026-12-25 22:07:10.418721+00', '2026-12-25 22:07:10.410388+00', '2026-12-25 22:07:10.422594+00', '2026-12-25 22:07:10.409926+00', 1, '{}', '{node}', NULL, 'session.purge', '{"periodic": true}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (4, 'completed', 1, 25, '2026-12-25 22:07:14.070792+00', '2026-12-25 22:07:14.06351+00', '2026-12-25 22:07:14.073733+00', '2026-12-25 22:07:14.06351+00', 1, '{"keys": ["9c93477e:user:1"]}', '{node}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (5, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.132459+00', '2026-12-25 22:07:14.183864+00', '2026-12-25 22:07:14.132459+00', 1, '{"keys": ["9c93477e:post:1"]}', '{node}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (6, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.144026+00', '2026-12-25 22:07:14.183934+00', '2026-12-25 22:07:14.144026+00', 1, '{"changes": "likers 1 0 1 1||2 |1:\nreceived 1 0 1 1|||1:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (7, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.151901+00', '2026-12-25 22:07:14.183928+00', '2026-12-25 22:07:14.151901+00', 1, '{"changes": "likers 1 1 2 2||3 |2:\nreceived 1 1 2 2|||2:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (8, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.157301+00', '2026-12-25 22:07:14.18392+00', '2026-12-25 22:07:14.157301+00', 1, '{"changes": "likers 2 0 1 1||1 |1:\nreceived 2 0 1 1|||1:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (9, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.161508+00', '2026-12-25 22:07:14.18389+00', '2026-12-25 22:07:14.161508+00', 1, '{"changes": "likers 3 0 1 1||3 |1:\nreceived 1 2 3 3|||3:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (10, 'completed', 1, 25, '2026-12-25 22:07:14.181443+00', '2026-12-25 22:07:14.177283+00', '2026-12-25 22:07:14.18338+00', '2026-12-25 22:07:14.177283+00', 1, '{"changes": "following 1 0 1 1||1798236434175634 b2 |1:\nfollowers 2 0 1 1||1798236434175634 b1 |1:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (11, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.188582+00', '2026-12-25 22:07:14.284458+00', '2026-12-25 22:07:14.188582+00', 1, '{"changes": "following 2 0 1 1||1798236434186964 b1 |1:\nfollowers 1 0 1 1||1798236434186964 b2 |1:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (12, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.195652+00', '2026-12-25 22:07:14.284452+00', '2026-12-25 22:07:14.195652+00', 1, '{"changes": "following 3 0 1 1||1798236434195076 b1 |1:\nfollowers 1 1 2 2||1798236434195076 b3 |2:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (13, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.199505+00', '2026-12-25 22:07:14.28448+00', '2026-12-25 22:07:14.199505+00', 1, '{"changes": "following 3 1 2 2||1798236434199088 b2 |2:\nfollowers 2 1 2 2||1798236434199088 b3 |2:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (24, 'completed', 1, 25, '2026-12-25 22:07:15.514569+00', '2026-12-25 22:07:15.503304+00', '2026-12-25 22:07:15.526543+00', '2026-12-25 22:07:15.503304+00', 1, '{"changes": "claimers 2 1 2 2|||1:EXPIRED,30,60,2,\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (25, 'completed', 1, 25, '2026-12-25 22:07:17.092707+00', '2026-12-25 22:07:17.078375+00', '2026-12-25 22:07:17.096006+00', '2026-12-25 22:07:17.078375+00', 1, '{"keys": ["9c93477e:packet-on:1"]}', '{node}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (14, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.217559+00', '2026-12-25 22:07:14.284475+00', '2026-12-25 22:07:14.217559+00', 1, '{"changes": "following 3 2 3 3|b2||1:\nfollowers 2 2 3 3|b3||1:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (15, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.238192+00', '2026-12-25 22:07:14.284469+00', '2026-12-25 22:07:14.238192+00', 1, '{"keys": ["9c93477e:post:3"]}', '{node}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (16, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.238192+00', '2026-12-25 22:07:14.300836+00', '2026-12-25 22:07:14.238192+00', 1, '{"subject_id": 3}', '{node}', NULL, 'like.sweep', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (17, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.238192+00', '2026-12-25 22:07:14.284464+00', '2026-12-25 22:07:14.238192+00', 1, '{"changes": "received 1 3 4 4|||2:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (18, 'completed', 1, 25, '2026-12-25 22:07:14.280139+00', '2026-12-25 22:07:14.2517+00', '2026-12-25 22:07:14.284434+00', '2026-12-25 22:07:14.2517+00', 1, '{"keys": ["9c93477e:packet-on:1"]}', '{node}', NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (19, 'completed', 1, 25, '2026-12-25 22:07:14.382138+00', '2026-12-25 22:07:14.293385+00', '2026-12-25 22:07:14.389489+00', '2026-12-25 22:07:14.293385+00', 1, '{"changes": "likers 3 1 2 2|3||0:\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (20, 'completed', 1, 25, '2026-12-25 22:07:14.382138+00', '2026-12-25 22:07:14.320754+00', '2026-12-25 22:07:14.389529+00', '2026-12-25 22:07:14.320754+00', 1, '{"changes": "claimers 2 0 1 1||2 |1:OPEN,30,0,2,\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (21, 'completed', 1, 25, '2026-12-25 22:07:14.382138+00', '2026-12-25 22:07:14.329869+00', '2026-12-25 22:07:14.38952+00', '2026-12-25 22:07:14.329869+00', 1, '{"changes": "claimers 1 0 1 1||2 |1:OPEN,88,0,2,\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (22, 'completed', 1, 25, '2026-12-25 22:07:14.382138+00', '2026-12-25 22:07:14.341157+00', '2026-12-25 22:07:14.389511+00', '2026-12-25 22:07:14.341157+00', 1, '{"changes": "claimers 1 1 2 2||3 |2:EMPTY,100,0,2,3674d5f06c737b89dd0b7c1a17a6ba6407d3dc8403f64de118989f1fc606c491\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (23, 'completed', 1, 25, '2026-12-25 22:07:14.382138+00', '2026-12-25 22:07:14.358378+00', '2026-12-25 22:07:14.384637+00', '2026-12-25 22:07:14.358378+00', 1, '{"changes": "claimers 3 0 1 1||3 |1:OPEN,46,0,3,\n"}', '{node}', NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-25 22:07:10.042114+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-25 22:07:10.050925+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-25 22:07:10.073972+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-25 22:07:10.076089+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-25 22:07:10.088532+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-25 22:07:10.121341+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-25 22:07:10.129148+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-25 22:07:10.163559+00');
INSERT INTO public.river_queue VALUES ('default', '2026-12-25 22:07:10.235019+00', '{}', NULL, '2026-12-25 22:07:10.235019+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (1, '\x05604d53e0a89bbf08e95e75f9323f944b7bf3eba20a7c92fa0d0578ec1de280', 1, '2026-12-25 22:07:14.019635+00', '2027-01-24 22:07:14.007695+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (2, '\xfddae08bb5aa9c0c2fdfd89ed890776ad9332035fb1c71e1d4037d8555025895', 2, '2026-12-25 22:07:14.030064+00', '2027-01-24 22:07:14.028976+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (3, '\xfc79ba8c502b89f5947fb015de01a528f453f6e5812c354b8d2bee1ab9f980ac', 3, '2026-12-25 22:07:14.045269+00', '2027-01-24 22:07:14.035707+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (4, '\x341a87382cc7160ceadedd7469de472b17d9cd2cc74f576be59e5bee7081f9c7', 1, '2026-12-25 22:07:17.070734+00', '2027-01-24 22:07:17.070106+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (2, '李雷', '李雷', '李雷', '', 'https://example.com/a.png', NULL, '42', '2026-12-25 22:07:14.029429+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (3, 'carol', 'carol', 'Carol 👨‍👩‍👧‍👦', '', NULL, NULL, '43', '2026-12-25 22:07:14.042286+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (1, 'Alice', 'alice', 'Alice', 'It''s me.', NULL, '$argon2id$v=19$m=19456,t=2,p=1$K54Pa6dBcK84Kb2lyAbiCw$Ec8gh2C4zINaxlXGB/ZpRqn4Ckfb7ttOZd/rPA7FKVc', NULL, '2026-12-25 22:07:14.00985+00');
SELECT pg_catalog.setval('public.ledger_entries_id_seq', 20, true);
SELECT pg_catalog.setval('public.ledger_postings', 10, true);
SELECT pg_catalog.setval('public.red_packet_claims_id_seq', 4, true);
SELECT pg_catalog.setval('public.red_packets_id_seq', 3, true);
SELECT pg_catalog.setval('public.renao_migrations_id_seq', 8, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 25, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.sessions_id_seq', 4, true);
SELECT pg_catalog.setval('public.subject_ids', 3, true);
SELECT pg_catalog.setval('public.users_id_seq', 3, true);
ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (kind, owner_id);
ALTER TABLE ONLY public.follow_counts
    ADD CONSTRAINT follow_counts_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY public.follows
    ADD CONSTRAINT follows_pkey PRIMARY KEY (follower_id, followee_id);
ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (caller_id, mutation, key);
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
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_token_hash_key UNIQUE (token_hash);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_external_id_key UNIQUE (external_id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.users
    ADD CONSTRAINT users_username_key_key UNIQUE (username_key);
CREATE INDEX follows_by_followee ON public.follows USING btree (followee_id, followed_at, follower_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX follows_by_follower ON public.follows USING btree (follower_id, followed_at, followee_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX like_subjects_by_count ON public.like_subjects USING btree (kind, count, id) WHERE (NOT retired);
CREATE INDEX likes_by_subject ON public.likes USING btree (subject_id, liked_at, user_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX likes_by_user ON public.likes USING btree (user_id, liked_at, subject_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX posts_by_author ON public.posts USING btree (author_id, created_at, id) WHERE (deleted_at IS NULL);
CREATE INDEX posts_by_time ON public.posts USING btree (created_at, id) WHERE (deleted_at IS NULL);
CREATE UNIQUE INDEX red_packet_claims_by_position ON public.red_packet_claims USING btree (packet_id, "position") WHERE ("position" > 0);
CREATE INDEX red_packets_open_by_expiry ON public.red_packets USING btree (expires_at) WHERE (status = 'OPEN'::text);
CREATE INDEX river_job_args_index ON public.river_job USING gin (args);
CREATE INDEX river_job_kind ON public.river_job USING btree (kind);
CREATE INDEX river_job_metadata_index ON public.river_job USING gin (metadata);
CREATE INDEX river_job_prioritized_fetching_index ON public.river_job USING btree (state, queue, priority, scheduled_at, id);
CREATE INDEX river_job_state_and_finalized_at_index ON public.river_job USING btree (state, finalized_at) WHERE (finalized_at IS NOT NULL);
CREATE UNIQUE INDEX river_job_unique_idx ON public.river_job USING btree (unique_key) WHERE ((unique_key IS NOT NULL) AND (unique_states IS NOT NULL) AND public.river_job_state_in_bitmask(unique_states, state));
CREATE INDEX river_notification_created_at_idx ON public.river_notification USING btree (created_at);
CREATE INDEX river_notification_topic_id_idx ON public.river_notification USING btree (topic, id);
CREATE INDEX sessions_by_expiry ON public.sessions USING btree (expires_at);
CREATE TRIGGER ledger_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE ONLY public.follow_counts
    ADD CONSTRAINT follow_counts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.like_subjects
    ADD CONSTRAINT like_subjects_owner_id_fkey FOREIGN KEY (owner_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.likes_received
    ADD CONSTRAINT likes_received_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.posts
    ADD CONSTRAINT posts_author_id_fkey FOREIGN KEY (author_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_post_id_fkey FOREIGN KEY (post_id) REFERENCES public.posts(id);
ALTER TABLE ONLY public.red_packets
    ADD CONSTRAINT red_packets_sender_id_fkey FOREIGN KEY (sender_id) REFERENCES public.users(id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
UPDATE public.river_job SET state = 'available', finalized_at = NULL, attempt = 0;
