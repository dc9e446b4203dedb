/** Small business rules, by project and module. Each reads `name(parameter): condition ? value : value`. */
export const DOMAINS: Record<string, Record<string, string[]>> = {
  ferry: {
    fares: [
      "luggage_fee(kilos): kilos <= 20 ? 0 : (kilos - 20) * 4",
      "cabin_price(nights): nights < 3 ? nights * 85 : nights * 70 + 30",
      "bicycle_charge(bikes): bikes <= 2 ? bikes * 6 : bikes * 5 + 4",
    ],
    berths: [
      "trailer_lanes(metres): metres <= 12 ? 1 : metres - 10",
      "steward_quota(guests): guests < 40 ? 2 : guests - 35",
      "mooring_minutes(knots): knots <= 15 ? 25 : knots * 2 + 5",
    ],
  },
  bakery: {
    recipes: [
      "yeast_grams(loaves): loaves <= 10 ? loaves * 7 : loaves * 6 + 12",
      "oven_minutes(trays): trays < 4 ? 35 : trays * 5 + 20",
      "icing_portions(cakes): cakes <= 6 ? cakes * 2 : cakes + 9",
    ],
    wholesale: [
      "crate_deposit(crates): crates <= 8 ? crates * 3 : 25",
      "cafe_rebate(dozens): dozens < 5 ? 0 : dozens * 4 - 10",
      "courier_cost(stops): stops <= 3 ? 14 : stops * 3 + 8",
    ],
  },
  orchard: {
    harvest: [
      "picker_bonus(baskets): baskets <= 30 ? 0 : (baskets - 30) * 2",
      "cider_litres(barrels): barrels < 5 ? barrels * 48 : barrels * 50 - 4",
      "ladder_rental(weeks): weeks <= 2 ? 18 : weeks * 7 + 6",
    ],
    irrigation: [
      "sprinkler_hours(degrees): degrees < 24 ? 1 : degrees - 21",
      "sapling_litres(months): months <= 6 ? 9 : months + 5",
      "frost_fans(acres): acres <= 4 ? 2 : acres * 2 - 5",
    ],
  },
  clinic: {
    rota: [
      "nurse_overtime(hours): hours <= 38 ? 0 : (hours - 38) * 27",
      "locum_rate(shifts): shifts < 4 ? 410 : 380 - shifts",
      "weekend_credit(days): days <= 2 ? days * 3 : days * 4 - 1",
    ],
    pharmacy: [
      "vaccine_reorder(vials): vials < 15 ? 60 - vials : 0",
      "syringe_boxes(visits): visits <= 50 ? 2 : visits - 45",
      "fridge_alarm(degrees): degrees <= 8 ? 0 : degrees * 10 - 70",
    ],
  },
  cinema: {
    tickets: [
      "matinee_price(seats): seats < 6 ? seats * 8 : seats * 7 + 2",
      "voucher_value(stamps): stamps <= 9 ? 0 : stamps + 3",
      "balcony_supplement(seats): seats <= 4 ? seats * 3 : 14",
    ],
    screenings: [
      "usher_breaks(minutes): minutes < 90 ? 1 : minutes - 85",
      "projector_cooldown(reels): reels <= 3 ? 10 : reels * 4 + 2",
      "popcorn_batches(guests): guests <= 25 ? 3 : guests - 20",
    ],
  },
  hostel: {
    bookings: [
      "dorm_rate(nights): nights < 7 ? nights * 22 : nights * 19 + 5",
      "linen_charge(beds): beds <= 4 ? beds * 2 : 9",
      "refund_amount(days): days < 3 ? 0 : days * 6 + 10",
    ],
    laundry: [
      "dryer_tokens(kilos): kilos <= 5 ? 1 : kilos - 3",
      "towel_stock(guests): guests < 12 ? 30 : guests * 2 + 8",
      "detergent_doses(washes): washes <= 10 ? washes + 2 : washes + 6",
    ],
  },
  apiary: {
    hives: [
      "syrup_litres(colonies): colonies <= 6 ? colonies * 3 : colonies * 2 + 8",
      "mite_strips(frames): frames < 10 ? 2 : frames - 7",
      "swarm_risk(cells): cells <= 2 ? 5 : cells * 15 - 10",
    ],
    honey: [
      "jar_price(jars): jars < 12 ? jars * 9 : jars * 8 + 3",
      "wax_credit(blocks): blocks <= 3 ? 0 : (blocks - 3) * 11",
      "stall_rent(markets): markets <= 4 ? markets * 20 : 85",
    ],
  },
  marina: {
    pontoons: [
      "yacht_tariff(feet): feet <= 30 ? feet * 2 : feet * 3 - 25",
      "dinghy_storage(months): months < 6 ? months * 12 : 65",
      "crane_booking(tonnes): tonnes <= 5 ? 90 : tonnes * 15 + 20",
    ],
    chandlery: [
      "rope_offcut(metres): metres < 8 ? 0 : metres - 6",
      "diesel_levy(cans): cans <= 4 ? cans * 2 : cans * 3 - 2",
      "varnish_tins(coats): coats <= 3 ? 2 : coats * 2 - 3",
    ],
  },
};
