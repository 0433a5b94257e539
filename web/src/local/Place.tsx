import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { PlaceDocument, ReviewsDocument, VouchersDocument } from "../api/generated";
import { useRights } from "../api/site";
import { useData } from "../api/useData";
import { Composer } from "../posts/Composer";
import { PostList } from "../posts/PostCard";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { placeLine } from "./placeLine";
import { Sale } from "./Sale";

export function Place(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(PlaceDocument, { id });
  const { isAdmin } = useRights();
  const place = result.data?.place;
  if (!place) return <Pending result={result} />;
  const manage = (
    <Link className="button" to={`/admin/place/${id}`}>
      {t("Manage")}
    </Link>
  );
  return (
    <Screen key={id} title={place.name} aside={isAdmin && manage}>
      <p className="muted text">{placeLine(place)}</p>
      <Vouchers id={id} />
      <h2>{t("Reviews")}</h2>
      <Composer placeId={id} />
      <Reviews id={id} />
    </Screen>
  );
}

function Vouchers({ id }: { id: string }): ReactNode {
  const result = useData(VouchersDocument, { id });
  return (
    <List result={result} of={result.data?.place?.vouchers} className="stack" more={t("More vouchers")}>
      {(voucher) => <Sale voucher={voucher} />}
    </List>
  );
}

function Reviews({ id }: { id: string }): ReactNode {
  const result = useData(ReviewsDocument, { id }, { keepPlace: true });
  return <PostList result={result} of={result.data?.place?.reviews} empty={t("No reviews yet.")} />;
}
