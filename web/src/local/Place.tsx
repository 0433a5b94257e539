import type { ReactNode } from "react";
import { useParams } from "react-router";
import { PlaceDocument } from "../api/generated";
import { useData } from "../api/useData";
import { Composer } from "../posts/Composer";
import { PostList } from "../posts/PostCard";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { Sale } from "./Sale";

export function Place(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(PlaceDocument, { id });
  const place = result.data?.place;
  if (!place) return <Pending result={result} />;
  return (
    <Screen title={place.name} aside={<span className="tag">{place.category}</span>}>
      {place.address && <p className="muted text">{place.address}</p>}
      {place.vouchers.nodes.map((voucher) => (
        <Sale key={voucher.id} voucher={voucher} />
      ))}
      <h2>{t("Reviews")}</h2>
      <Composer placeId={id} />
      <PostList result={result} of={place.reviews} empty={t("No reviews yet.")} />
    </Screen>
  );
}
