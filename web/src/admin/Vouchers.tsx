import { Plus, ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { CreateVoucherDocument, EndVoucherDocument, RefundDocument, VoucherOrdersDocument, VouchersDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Sale } from "../local/Sale";
import { useMoney } from "../money/amounts";
import { isUsable, OrderState } from "../money/OrderState";
import { Person } from "../people/Person";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field, instantOf } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Opener } from "../ui/menu";
import { useForm } from "../ui/useForm";

export function Vouchers({ placeId }: { placeId: string }): ReactNode {
  const result = useData(VouchersDocument, { id: placeId });
  return (
    <>
      <Opener className="primary" icon={Plus} label={t("New voucher")}>
        <NewVoucher placeId={placeId} />
      </Opener>
      <List result={result} of={result.data?.place?.vouchers} className="stack">
        {(voucher) => <Sale voucher={voucher} controls={(isOver) => <Controls id={voucher.id} isOver={isOver} />} />}
      </List>
    </>
  );
}

function Controls({ id, isOver }: { id: string; isOver: boolean }): ReactNode {
  return (
    <div className="row wrap">
      <Opener className="" icon={ReceiptText} label={t("Orders")}>
        <Orders id={id} />
      </Opener>
      {!isOver && (
        <Button asks={t("A sale can't be started again. End it?")} action={() => mutate(EndVoucherDocument, { id })}>
          {t("End the sale")}
        </Button>
      )}
    </div>
  );
}

function Orders({ id }: { id: string }): ReactNode {
  const result = useData(VoucherOrdersDocument, { id });
  return (
    <List result={result} of={result.data?.voucher?.orders} className="rows" empty={t("Nobody has bought it yet.")}>
      {(order) => (
        <Person user={order.buyer} detail={order.code}>
          <OrderState order={order} />
          {isUsable(order) && (
            <Button
              asks={t("Pay the money back? The voucher can then no longer be used.")}
              action={() => mutate(RefundDocument, { id: order.id })}
            >
              {t("Refund")}
            </Button>
          )}
        </Person>
      )}
    </List>
  );
}

function NewVoucher({ placeId }: { placeId: string }): ReactNode {
  const form = useForm({ name: "", price: "", faceValue: "", stock: "", startsAt: "", endsAt: "" }, `voucher.${placeId}`);
  const money = useMoney();
  async function submit(values: typeof form.values, idempotencyKey: string): Promise<void> {
    const input = {
      placeId,
      idempotencyKey,
      name: values.name,
      price: money.read(values.price, "price"),
      faceValue: money.read(values.faceValue, "faceValue"),
      stock: values.stock ? Number(values.stock) : null,
      startsAt: instantOf(values.startsAt),
      endsAt: instantOf(values.endsAt),
    };
    await mutate(CreateVoucherDocument, { input }, [VouchersDocument]);
    closeDialog(t("Saved."));
  }
  return (
    <Form of={form} className="stack" submit={submit} label={t("Save")}>
      <Field label={t("Its name")} {...form.bind("name")} required />
      <div className="pair">
        <Field label={t("Price")} {...form.bind("price")} inputMode="decimal" required />
        <Field label={t("Worth")} {...form.bind("faceValue")} inputMode="decimal" required />
      </div>
      <Field label={t("Stock")} hint={t("Leave it empty for no limit.")} {...form.bind("stock")} type="number" min={1} />
      <div className="pair wide">
        <Field label={t("From")} hint={t("Leave it empty for now.")} {...form.bind("startsAt")} type="datetime-local" />
        <Field label={t("Until")} hint={t("Leave it empty for no end.")} {...form.bind("endsAt")} type="datetime-local" />
      </div>
      <p className="muted">{t("These terms can't be changed later.")}</p>
    </Form>
  );
}
