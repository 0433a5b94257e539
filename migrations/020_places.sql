-- +goose Up

CREATE TABLE places (
    id           bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    name         text   NOT NULL,
    category     text   NOT NULL,
    address      text   NOT NULL,
    latitude     float8 NOT NULL CHECK (latitude BETWEEN -90 AND 90),
    longitude    float8 NOT NULL CHECK (longitude BETWEEN -180 AND 180),
    -- The name as it is compared, a hash of the category likewise, and each character and pair of the name.
    name_key     text   NOT NULL,
    category_key text COLLATE "C" NOT NULL,
    grams        text[] NOT NULL,
    -- From the Earth's centre, in centimetres.
    x integer NOT NULL, y integer NOT NULL, z integer NOT NULL
);

-- The predicate is explained at likes_by_subject.
CREATE INDEX places_by_category ON places (category_key, id) WHERE category_key > '';
CREATE INDEX places_with_gram ON places USING gin (grams) WITH (fastupdate = off);
CREATE INDEX places_on_map ON places USING gist (point(longitude, latitude));

-- Rises whenever a place in the category is written. That of '' is for all places, and is their lock.
CREATE TABLE place_lists (
    category_key text COLLATE "C" PRIMARY KEY,
    version      bigint NOT NULL
);

-- The place that a post reviews, or 0.
ALTER TABLE posts ADD COLUMN place_id bigint NOT NULL DEFAULT 0;
CREATE INDEX posts_by_place ON posts (place_id, created_at, id) WHERE place_id > 0 AND deleted_at IS NULL;
