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
    featured_at timestamp with time zone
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
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    role smallint DEFAULT 0 NOT NULL,
    suspended boolean DEFAULT false NOT NULL,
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
CREATE TABLE public.word_list (
    id bigint NOT NULL,
    version bigint DEFAULT 0 NOT NULL,
    count bigint DEFAULT 0 NOT NULL,
    CONSTRAINT word_list_id_check CHECK ((id = 1))
);
ALTER TABLE ONLY public.river_job ALTER COLUMN id SET DEFAULT nextval('public.river_job_id_seq'::regclass);
ALTER TABLE ONLY public.river_notification ALTER COLUMN id SET DEFAULT nextval('public.river_notification_id_seq'::regclass);
INSERT INTO public.accounts VALUES ('wallet', 1, 0, 0);
INSERT INTO public.accounts VALUES ('wallet', 2, 0, 0);
INSERT INTO public.accounts VALUES ('wallet', 3, 0, 0);
INSERT INTO public.accounts VALUES ('wallet', 4, 0, 0);
INSERT INTO public.accounts VALUES ('wallet', 5, 0, 0);
INSERT INTO public.act_tasks VALUES ('notification', 14, '\x5b7b2273223a22706f73742d6c696b6573222c2269223a312c2266223a313739383238343037363037313336362c2274223a313739383238343037363037313336367d5d', 1);
INSERT INTO public.act_tasks VALUES ('notification', 15, '\x5b7b2273223a22706f73742d6c696b6573222c2269223a312c2266223a313739383238343037333937353636322c2274223a313739383238343037333937353636322c226c223a747275652c2275223a327d5d', 1);
INSERT INTO public.act_tasks VALUES ('feed', 16, '\x5b7b2261223a312c2272223a313739383238343037363037393334352c2270223a397d5d', 1);
INSERT INTO public.act_tasks VALUES ('notification', 17, '\x5b7b2273223a22636f6d6d656e7473222c2269223a312c2266223a313739383238343037363038343834372c2274223a313739383238343037363038343834377d2c7b2273223a227265706c696573222c2269223a342c2266223a313739383238343037363038343834372c2274223a313739383238343037363038343834377d5d', 2);
INSERT INTO public.act_tasks VALUES ('notification', 18, '\x5b7b2269223a327d5d', 1);
INSERT INTO public.act_tasks VALUES ('comment.sweep', 19, '\x5b325d', 1);
INSERT INTO public.block_counts VALUES (2, 1, 1, '2026-12-26 11:21:14.017309+00');
INSERT INTO public.block_counts VALUES (4, 1, 1, '1970-01-01 00:00:00+00');
INSERT INTO public.blocks VALUES (4, 2, NULL);
INSERT INTO public.blocks VALUES (2, 4, '2026-12-26 11:21:14.017309+00');
INSERT INTO public.bookmark_subjects VALUES (1, 1, 1, 1, '2026-12-26 11:21:13.972052+00', false);
INSERT INTO public.bookmark_subjects VALUES (2, 1, 1, 1, '2026-12-26 11:21:13.97858+00', true);
INSERT INTO public.bookmarks VALUES (1, 2, '2026-12-26 11:21:13.972052+00');
INSERT INTO public.bookmarks VALUES (2, 2, '2026-12-26 11:21:13.97858+00');
INSERT INTO public.comment_counts VALUES (6, 1, 1, '2026-12-26 11:21:13.995372+00');
INSERT INTO public.comment_counts VALUES (2, 1, 1, '2026-12-26 11:21:13.999775+00');
INSERT INTO public.comment_counts VALUES (1, 4, 6, '2026-12-26 11:21:16.084847+00');
INSERT INTO public.comment_counts VALUES (4, 2, 2, '2026-12-26 11:21:16.084847+00');
INSERT INTO public.comments VALUES (4, 1, 1, 0, 0, 2, 'top', '2026-12-26 11:21:13.982697+00', false, true);
INSERT INTO public.comments VALUES (5, 1, 4, 4, 2, 3, 'reply', '2026-12-26 11:21:13.988355+00', false, true);
INSERT INTO public.comments VALUES (7, 1, 6, 6, 3, 2, 'kept', '2026-12-26 11:21:13.995372+00', false, true);
INSERT INTO public.comments VALUES (8, 2, 2, 0, 0, 2, 'x', '2026-12-26 11:21:13.999775+00', false, true);
INSERT INTO public.comments VALUES (6, 1, 1, 0, 0, 3, '', '2026-12-26 11:21:13.991915+00', true, true);
INSERT INTO public.comments VALUES (10, 1, 4, 4, 2, 3, 'queued', '2026-12-26 11:21:16.084847+00', false, true);
INSERT INTO public.conversations VALUES (1, 2, 1, 3, 0, 0);
INSERT INTO public.conversations VALUES (1, 1, 2, 2, 1, 1);
INSERT INTO public.follow_counts VALUES (3, 0, 0, 0, 0, '1970-01-01 00:00:00+00');
INSERT INTO public.follow_counts VALUES (4, 0, 0, 0, 0, '1970-01-01 00:00:00+00');
INSERT INTO public.follow_counts VALUES (5, 0, 0, 0, 0, '1970-01-01 00:00:00+00');
INSERT INTO public.follow_counts VALUES (1, 0, 0, 1, 1, '2026-12-26 11:21:13.964057+00');
INSERT INTO public.follow_counts VALUES (2, 1, 1, 0, 0, '2026-12-26 11:21:13.964057+00');
INSERT INTO public.follows VALUES (2, 1, '2026-12-26 11:21:13.964057+00');
INSERT INTO public.idempotency_keys VALUES (2, 'createComment', 'c', '\x2e734512e9dc2d620b5ede06b79d0599863e22b56f8640be53b52e09d201e8ce', 4, '2026-12-27 11:21:13.980384+00');
INSERT INTO public.idempotency_keys VALUES (2, 'sendMessage', '1', '\x1431d1accad6415ce312e9f0868d3ad33129469e0e43bf451fdca8b345db692d', 1, '2026-12-27 11:21:14.023495+00');
INSERT INTO public.idempotency_keys VALUES (2, 'sendMessage', '2', '\x10467f1daf0280a3a80d7f4e92ce87817d11c3fe9de0961c89f2cbdc7029a69c', 2, '2026-12-27 11:21:14.029442+00');
INSERT INTO public.idempotency_keys VALUES (2, 'sendMessage', '3', '\x1da1d83ff60f1c8d2bd5a55e40ff1c4b4f47f369980cd21fd6f669efaebfed10', 3, '2026-12-27 11:21:14.032285+00');
INSERT INTO public.installation VALUES (true, '\xf5b3b4c0d9afd7771d79b47a8cf94376cd402734174e87f29952956c1df086a2', 'a42a948d', 1798284073862, 'ed427740889617e242c87d5a67dc9c6e7101ffe7', 'CNY');
INSERT INTO public.like_subjects VALUES (3, 'post', 4, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (5, 'comment', 3, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (7, 'comment', 2, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (8, 'comment', 2, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (4, 'comment', 2, 1, 1, '2026-12-26 11:21:14.003172+00', false);
INSERT INTO public.like_subjects VALUES (6, 'comment', 3, 0, 0, '1970-01-01 00:00:00+00', true);
INSERT INTO public.like_subjects VALUES (1, 'post', 1, 1, 3, '2026-12-26 11:21:16.071366+00', false);
INSERT INTO public.like_subjects VALUES (9, 'post', 1, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (10, 'comment', 3, 0, 0, '1970-01-01 00:00:00+00', false);
INSERT INTO public.like_subjects VALUES (2, 'post', 1, 0, 0, '1970-01-01 00:00:00+00', true);
INSERT INTO public.likes VALUES (4, 1, '2026-12-26 11:21:14.003172+00');
INSERT INTO public.likes VALUES (1, 3, '2026-12-26 11:21:16.071366+00');
INSERT INTO public.likes_received VALUES (3, 0, 0);
INSERT INTO public.likes_received VALUES (4, 0, 0);
INSERT INTO public.likes_received VALUES (5, 0, 0);
INSERT INTO public.likes_received VALUES (2, 1, 1);
INSERT INTO public.likes_received VALUES (1, 1, 3);
INSERT INTO public.mailboxes VALUES (2, 0, 3);
INSERT INTO public.mailboxes VALUES (1, 1, 3);
INSERT INTO public.message_copies VALUES (2, 1, 1, false);
INSERT INTO public.message_copies VALUES (1, 1, 1, true);
INSERT INTO public.message_copies VALUES (2, 2, 1, false);
INSERT INTO public.message_copies VALUES (1, 2, 1, true);
INSERT INTO public.message_copies VALUES (2, 3, 1, false);
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (1, 1, 2, 1, '1', '2026-12-26 11:21:14.025369+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (2, 1, 2, 1, '2', '2026-12-26 11:21:14.029934+00');
INSERT INTO public.messages OVERRIDING SYSTEM VALUE VALUES (3, 1, 2, 1, '3', '2026-12-26 11:21:14.032716+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (1, 'SET_ROLE', 0, 1, 0, 'ADMIN', '2026-12-26 11:21:13.943646+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (2, 'ADD_SENSITIVE_WORDS', 1, 0, 0, '赌博, Darn', '2026-12-26 11:21:13.950049+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (3, 'REMOVE_COMMENT', 1, 3, 6, '', '2026-12-26 11:21:14.007918+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (4, 'PIN_POST', 1, 1, 1, '', '2026-12-26 11:21:14.011819+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (5, 'FEATURE_POST', 1, 1, 1, '', '2026-12-26 11:21:14.014331+00');
INSERT INTO public.moderation_log OVERRIDING SYSTEM VALUE VALUES (6, 'SUSPEND_USER', 1, 5, 0, 'spam', '2026-12-26 11:21:14.021529+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (1, 1, 'FOLLOW', 'followers', 1, 1798284073964056, 1798284073964057, 1, '{2}', 0, false, '2026-12-26 11:21:14.150789+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (2, 1, 'FOLLOW', 'post-followers', 1, 1798284073968437, 1798284073968438, 1, '{2}', 0, false, '2026-12-26 11:21:14.15079+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (3, 1, 'LIKE', 'post-likes', 1, 1798284073975661, 1798284073975662, 1, '{2}', 0, false, '2026-12-26 11:21:14.150791+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (5, 1, 'COMMENT', 'comments', 1, 1798284073982696, 1798284073995372, 2, '{2,3}', 7, false, '2026-12-26 11:21:14.150793+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (6, 1, 'COMMENT', 'comments', 2, 1798284073999774, 1798284073999775, 1, '{2}', 8, false, '2026-12-26 11:21:14.150794+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (4, 2, 'COMMENT', 'replies', 4, 1798284073988354, 1798284073988355, 1, '{3}', 5, true, '2026-12-26 11:21:14.150792+00');
INSERT INTO public.notifications OVERRIDING SYSTEM VALUE VALUES (7, 2, 'LIKE', 'comment-likes', 4, 1798284074003171, 1798284074003172, 1, '{1}', 0, true, '2026-12-26 11:21:14.150795+00');
INSERT INTO public.post_follow_subjects VALUES (1, 1, 1, 1, '2026-12-26 11:21:13.968438+00', false);
INSERT INTO public.post_follow_subjects VALUES (2, 1, 0, 0, '1970-01-01 00:00:00+00', true);
INSERT INTO public.post_follows VALUES (1, 2, '2026-12-26 11:21:13.968438+00');
INSERT INTO public.posts VALUES (3, 4, NULL, 'by dave', '2026-12-26 11:21:13.960189+00', NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (1, 1, NULL, '不要***', '2026-12-26 11:21:13.952517+00', NULL, NULL, '2026-12-26 11:21:14.01141+00', '2026-12-26 11:21:14.013979+00');
INSERT INTO public.posts VALUES (9, 1, NULL, 'queued', '2026-12-26 11:21:16.079345+00', NULL, NULL, NULL, NULL);
INSERT INTO public.posts VALUES (2, 1, NULL, '', '2026-12-26 11:21:13.957002+00', NULL, '2026-12-26 11:21:16.091519+00', NULL, NULL);
INSERT INTO public.renao_migrations VALUES (1, 0, true, '2026-12-26 11:21:13.717209');
INSERT INTO public.renao_migrations VALUES (2, 1, true, '2026-12-26 11:21:13.722564');
INSERT INTO public.renao_migrations VALUES (3, 2, true, '2026-12-26 11:21:13.729049');
INSERT INTO public.renao_migrations VALUES (4, 3, true, '2026-12-26 11:21:13.735954');
INSERT INTO public.renao_migrations VALUES (5, 4, true, '2026-12-26 11:21:13.740258');
INSERT INTO public.renao_migrations VALUES (6, 5, true, '2026-12-26 11:21:13.747473');
INSERT INTO public.renao_migrations VALUES (7, 6, true, '2026-12-26 11:21:13.753578');
INSERT INTO public.renao_migrations VALUES (8, 7, true, '2026-12-26 11:21:13.7597');
INSERT INTO public.renao_migrations VALUES (9, 8, true, '2026-12-26 11:21:13.766351');
INSERT INTO public.renao_migrations VALUES (10, 9, true, '2026-12-26 11:21:13.768913');
INSERT INTO public.renao_migrations VALUES (11, 10, true, '2026-12-26 11:21:13.777745');
INSERT INTO public.renao_migrations VALUES (12, 11, true, '2026-12-26 11:21:13.781491');
INSERT INTO public.renao_migrations VALUES (13, 12, true, '2026-12-26 11:21:13.788817');
INSERT INTO public.renao_migrations VALUES (14, 13, true, '2026-12-26 11:21:13.79684');
INSERT INTO public.renao_migrations VALUES (15, 14, true, '2026-12-26 11:21:13.807218');
INSERT INTO public.river_job VALUES (20, 'available', 0, 25, NULL, '2026-12-26 11:21:16.070657+00', NULL, '2026-12-26 11:21:16.070657+00', 1, '{"changes": "likers 1 1 2 2||3 |2:\nreceived 1 1 2 2|||2:\n"}', NULL, NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (21, 'available', 0, 25, NULL, '2026-12-26 11:21:16.075979+00', NULL, '2026-12-26 11:21:16.075979+00', 1, '{"changes": "likers 1 2 3 3|2||1:\nreceived 1 2 3 3|||1:\n"}', NULL, NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (22, 'available', 0, 25, NULL, '2026-12-26 11:21:16.083128+00', NULL, '2026-12-26 11:21:16.083128+00', 1, '{"changes": "comments 1 5 6 6|||4:\ncomments 4 1 2 2|||2:\n"}', NULL, NULL, 'mirror.deliver', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (23, 'available', 0, 25, NULL, '2026-12-26 11:21:16.089286+00', NULL, '2026-12-26 11:21:16.089286+00', 1, '{"keys": ["a42a948d:post:2"]}', NULL, NULL, 'cache.invalidate', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_job VALUES (24, 'available', 0, 25, NULL, '2026-12-26 11:21:16.089286+00', NULL, '2026-12-26 11:21:19.131281+00', 1, '{"post_id": 2}', NULL, NULL, 'post.sweep', '{}', 'default', '{}', NULL, NULL);
INSERT INTO public.river_migration VALUES ('main', 1, '2026-12-26 11:21:13.813639+00');
INSERT INTO public.river_migration VALUES ('main', 2, '2026-12-26 11:21:13.816878+00');
INSERT INTO public.river_migration VALUES ('main', 3, '2026-12-26 11:21:13.826355+00');
INSERT INTO public.river_migration VALUES ('main', 4, '2026-12-26 11:21:13.827691+00');
INSERT INTO public.river_migration VALUES ('main', 5, '2026-12-26 11:21:13.831822+00');
INSERT INTO public.river_migration VALUES ('main', 6, '2026-12-26 11:21:13.842487+00');
INSERT INTO public.river_migration VALUES ('main', 7, '2026-12-26 11:21:13.845275+00');
INSERT INTO public.river_migration VALUES ('main', 8, '2026-12-26 11:21:13.851367+00');
INSERT INTO public.river_queue VALUES ('default', '2026-12-26 11:21:13.878774+00', '{}', NULL, '2026-12-26 11:21:13.878774+00');
INSERT INTO public.sensitive_words OVERRIDING SYSTEM VALUE VALUES (1, '赌博', '赌博');
INSERT INTO public.sensitive_words OVERRIDING SYSTEM VALUE VALUES (2, 'Darn', 'darn');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (1, '\xf8fd99750135b1cabdd0c26e2aec5ba4c5abe0626c2d3443ed57bae7304bb0f6', 1, '2026-12-26 11:21:13.891007+00', '2027-01-25 11:21:13.887728+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (2, '\x76d8c8a052b06c84edb2c9ee3e9f257148e85e241f334f0bee12da88f88eacc8', 2, '2026-12-26 11:21:13.894524+00', '2027-01-25 11:21:13.894094+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (3, '\x947afa713a66b3da6beb3c90fab45c595b0efe02d06f62d16a55b221b201723d', 3, '2026-12-26 11:21:13.896971+00', '2027-01-25 11:21:13.896583+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (4, '\x07c40ea0dad363393684a8b27b0592c47e1a7ac1cd0415fc13d1904f2e8df37d', 4, '2026-12-26 11:21:13.899665+00', '2027-01-25 11:21:13.899189+00');
INSERT INTO public.sessions OVERRIDING SYSTEM VALUE VALUES (5, '\x8697bd103de77eb6f8a38ca7c68c6a80e37e685fb1dde47e5561bce4cb0fd57f', 5, '2026-12-26 11:21:13.901929+00', '1970-01-01 00:00:00+00');
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (2, 'bob', 'bob', 'bob', '', NULL, NULL, 'bob', '2026-12-26 11:21:13.894245+00', 0, false);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (3, 'carol', 'carol', 'carol', '', NULL, NULL, 'carol', '2026-12-26 11:21:13.896729+00', 0, false);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (4, 'dave', 'dave', 'dave', '', NULL, NULL, 'dave', '2026-12-26 11:21:13.899371+00', 0, false);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (1, 'alice', 'alice', 'alice', '', NULL, NULL, 'alice', '2026-12-26 11:21:13.889079+00', 2, false);
INSERT INTO public.users OVERRIDING SYSTEM VALUE VALUES (5, 'eve', 'eve', 'eve', '', NULL, NULL, 'eve', '2026-12-26 11:21:13.901462+00', 0, true);
INSERT INTO public.word_list VALUES (1, 1, 2);
SELECT pg_catalog.setval('public.act_task_ids', 19, true);
SELECT pg_catalog.setval('public.conversation_ids', 1, true);
SELECT pg_catalog.setval('public.ledger_entries_id_seq', 1, false);
SELECT pg_catalog.setval('public.ledger_postings', 1, false);
SELECT pg_catalog.setval('public.messages_id_seq', 3, true);
SELECT pg_catalog.setval('public.moderation_log_id_seq', 6, true);
SELECT pg_catalog.setval('public.notifications_id_seq', 7, true);
SELECT pg_catalog.setval('public.red_packet_claims_id_seq', 1, false);
SELECT pg_catalog.setval('public.red_packets_id_seq', 1, false);
SELECT pg_catalog.setval('public.renao_migrations_id_seq', 15, true);
SELECT pg_catalog.setval('public.river_job_id_seq', 24, true);
SELECT pg_catalog.setval('public.river_notification_id_seq', 1, false);
SELECT pg_catalog.setval('public.sensitive_words_id_seq', 2, true);
SELECT pg_catalog.setval('public.sessions_id_seq', 5, true);
SELECT pg_catalog.setval('public.subject_ids', 10, true);
SELECT pg_catalog.setval('public.users_id_seq', 5, true);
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
ALTER TABLE ONLY public.sensitive_words
    ADD CONSTRAINT sensitive_words_key_key UNIQUE (key);
ALTER TABLE ONLY public.sensitive_words
    ADD CONSTRAINT sensitive_words_pkey PRIMARY KEY (id);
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
CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);
CREATE INDEX like_subjects_by_count ON public.like_subjects USING btree (kind, count, id) WHERE (NOT retired);
CREATE INDEX likes_by_subject ON public.likes USING btree (subject_id, liked_at, user_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX likes_by_user ON public.likes USING btree (user_id, liked_at, subject_id) WHERE (liked_at > '-infinity'::timestamp with time zone);
CREATE INDEX message_copies_of_conversation ON public.message_copies USING btree (conversation_id, user_id, message_id) WHERE (conversation_id > 0);
CREATE INDEX notifications_by_time ON public.notifications USING btree (user_id, kind, updated_at, id) WHERE (updated_at > '-infinity'::timestamp with time zone);
CREATE INDEX notifications_of_subject ON public.notifications USING btree (subject_id, source, user_id, until);
CREATE UNIQUE INDEX notifications_unread ON public.notifications USING btree (user_id, kind, source, subject_id) WHERE (NOT is_read);
CREATE INDEX post_follows_by_subject ON public.post_follows USING btree (subject_id, followed_at, user_id) WHERE (followed_at > '-infinity'::timestamp with time zone);
CREATE INDEX posts_by_author ON public.posts USING btree (author_id, created_at, id) WHERE (deleted_at IS NULL);
CREATE INDEX posts_by_feature ON public.posts USING btree (featured_at, id) WHERE (featured_at IS NOT NULL);
CREATE INDEX posts_by_pin ON public.posts USING btree (pinned_at, id) WHERE (pinned_at IS NOT NULL);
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
CREATE INDEX sessions_of_user ON public.sessions USING btree (user_id);
CREATE TRIGGER ledger_is_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.ledger_entries FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_ledger_change();
ALTER TABLE ONLY public.block_counts
    ADD CONSTRAINT block_counts_user_id_fkey FOREIGN KEY (user_id) REFERENCES public.users(id);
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
